// FFTW on all cores, with a plan that it measured beforehand.

#include <fftw3.h>
#include <string.h>

#include <algorithm>
#include <thread>

#include "fft.h"

static Contender fft(const FftProblem& problem) {
    if (!fftwf_init_threads()) fail("fftwf_init_threads failed");
    fftwf_plan_with_nthreads(std::max(1, int(std::thread::hardware_concurrency())));

    const size_t bytes = problem.input.size() * sizeof(float);
    // FFTW's own allocator aligns them for its SIMD code.
    const std::shared_ptr<void> input(fftwf_malloc(bytes), fftwf_free);
    const std::shared_ptr<void> output(fftwf_malloc(bytes), fftwf_free);
    if (!input || !output) fail("fftwf_malloc failed");
    const int length = int(problem.length);
    const std::shared_ptr<fftwf_plan_s> plan(
        fftwf_plan_many_dft(1, &length, int(problem.batch),
                            static_cast<fftwf_complex*>(input.get()), nullptr, 1, length,
                            static_cast<fftwf_complex*>(output.get()), nullptr, 1, length,
                            FFTW_FORWARD, FFTW_MEASURE),
        fftwf_destroy_plan);
    if (!plan) fail("fftwf_plan_many_dft failed");
    memcpy(input.get(), problem.input.data(), bytes);  // only now, as measuring overwrites it

    const auto run = [plan, input] { fftwf_execute(plan.get()); };
    const auto read = [=](void* result) { memcpy(result, output.get(), bytes); };
    return {run, read};
}

static const bool added[] = {
    add_peer("fftw", CPU_DEVICE, fft),
    add_version("FFTW", fftwf_version + strlen("fftw-")),
};
