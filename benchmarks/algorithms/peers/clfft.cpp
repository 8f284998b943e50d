// clFFT, on the same device and queue as ours, with its plan baked beforehand.

#include "fft.h"

// After ours, which set the OpenCL version.
#include <clFFT.h>

static void close_clfft(clfftPlanHandle* plan) {
    CL_CHECK(clfftDestroyPlan(plan));
    CL_CHECK(clfftTeardown());
    delete plan;
}

static Contender fft(const FftProblem& problem) {
    clfftSetupData setup;
    CL_CHECK(clfftInitSetupData(&setup));
    CL_CHECK(clfftSetup(&setup));
    clfftPlanHandle handle = 0;
    const clfftStatus status =
        clfftCreateDefaultPlan(&handle, device().context, CLFFT_1D, &problem.length);
    if (status == CLFFT_NOTIMPLEMENTED) throw NotForThisDevice();  // a prime factor above 13
    CL_CHECK_ERR(status, "clfftCreateDefaultPlan");
    const std::shared_ptr<clfftPlanHandle> plan(new clfftPlanHandle(handle), close_clfft);
    CL_CHECK(clfftSetResultLocation(*plan, CLFFT_OUTOFPLACE));
    CL_CHECK(clfftSetPlanBatchSize(*plan, problem.batch));
    CL_CHECK(clfftSetPlanDistance(*plan, problem.length, problem.length));
    cl_command_queue queue = device().queue;
    CL_CHECK(clfftBakePlan(*plan, 1, &queue, nullptr, nullptr));

    const Buffer input = make_buffer(problem.input);
    const Buffer output = make_buffer(problem.input.size() * sizeof(float));
    const auto enqueue = [=]() mutable {
        cl_mem from = input.get(), to = output.get();
        CL_CHECK(clfftEnqueueTransform(*plan, CLFFT_FORWARD, 1, &queue, 0, nullptr, nullptr, &from,
                                       &to, nullptr));
    };
    return opencl_contender(enqueue, output);
}

static const bool added[] = {
    add_peer("clfft", ANY_DEVICE, fft),
    add_version("clFFT", std::to_string(clfftVersionMajor) + "." +
                             std::to_string(clfftVersionMinor) + "." +
                             std::to_string(clfftVersionPatch)),
};
