// Plain loops on all cores, compiled with -O3 -march=native.

#include "host.h"
#include "reduce.h"

static float add_up(const float* values, ptrdiff_t count) {
    float sum = 0;
#pragma omp parallel for simd reduction(+ : sum)
    for (ptrdiff_t i = 0; i < count; i++) sum += values[i];
    return sum;
}

static Contender reduce(const ReduceProblem& problem) {
    const auto sum = make_host_array<float>(1);
    const auto run = [&input = problem.input, sum] {
        sum->front() = add_up(input.data(), ptrdiff_t(input.size()));
    };
    return host_contender(run, sum);
}

static const bool added[] = {
    add_peer("openmp", CPU_DEVICE, reduce),
};
