// NVIDIA's cuFFT, with its plan and scratch memory made beforehand.

#include <cufft.h>

#include "cuda_contender.h"
#include "fft.h"

static void close_cufft(cufftHandle* plan) {
    CUDA_CHECK(cufftDestroy(*plan));
    delete plan;
}

static Contender fft(const FftProblem& problem) {
    const size_t count = problem.input.size();
    const auto input = make_cuda_array(problem.input), output = make_cuda_array<float>(count);
    const std::shared_ptr<cufftHandle> plan(new cufftHandle(), close_cufft);
    CUDA_CHECK(cufftPlan1d(plan.get(), int(problem.length), CUFFT_C2C, int(problem.batch)));
    const auto enqueue = [=] {
        CUDA_CHECK(cufftExecC2C(*plan, reinterpret_cast<cufftComplex*>(input.get()),
                                reinterpret_cast<cufftComplex*>(output.get()), CUFFT_FORWARD));
    };
    return cuda_contender(enqueue, output, count);
}

static const bool added[] = {
    add_peer("cufft", NVIDIA_DEVICE, fft),
    add_version("cuFFT", std::to_string(CUFFT_VER_MAJOR) + "." + std::to_string(CUFFT_VER_MINOR)),
};
