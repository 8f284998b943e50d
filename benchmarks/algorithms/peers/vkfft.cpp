// VkFFT's OpenCL backend, on the same device and queue as ours. Its header only writes kernels, so
// this file is compiled without optimisation, which saves minutes.

#include "fft.h"

// After ours, which set the OpenCL version.
#define VKFFT_BACKEND 3
#include <vkFFT.h>

// VkFFT keeps pointers to all of these.
struct VkfftPlan {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_mem input, output;
    uint64_t bytes;
    VkFFTApplication application;
};

static void check_vkfft(VkFFTResult result, const char* call) {
    if (result != VKFFT_SUCCESS) fail("%s failed with status %d", call, int(result));
}

static void close_vkfft(VkfftPlan* plan) {
    deleteVkFFT(&plan->application);
    delete plan;
}

static Contender fft(const FftProblem& problem) {
    const size_t bytes = problem.input.size() * sizeof(float);
    const Buffer input = make_buffer(problem.input), output = make_buffer(bytes);
    const Device& on = device();
    const std::shared_ptr<VkfftPlan> plan(
        new VkfftPlan{on.id, on.context, on.queue, input.get(), output.get(), bytes, {}},
        close_vkfft);

    VkFFTConfiguration configuration = {};
    configuration.FFTdim = 1;
    configuration.size[0] = problem.length;
    configuration.numberBatches = problem.batch;
    configuration.makeForwardPlanOnly = 1;
    configuration.device = &plan->device;
    configuration.context = &plan->context;
    configuration.isInputFormatted = 1;  // out of place
    configuration.inputBuffer = &plan->input;
    configuration.inputBufferSize = &plan->bytes;
    configuration.buffer = &plan->output;
    configuration.bufferSize = &plan->bytes;
    check_vkfft(initializeVkFFT(&plan->application, configuration), "initializeVkFFT");

    const auto enqueue = [plan, input] {
        VkFFTLaunchParams launch = {};
        launch.commandQueue = &plan->queue;
        check_vkfft(VkFFTAppend(&plan->application, -1, &launch), "VkFFTAppend");
    };
    return opencl_contender(enqueue, output);
}

static const bool added[] = {
    add_peer("vkfft", ANY_DEVICE, fft),
    add_version("VkFFT", std::to_string(VkFFTGetVersion() / 10000) + "." +
                             std::to_string(VkFFTGetVersion() / 100 % 100) + "." +
                             std::to_string(VkFFTGetVersion() % 100)),
};
