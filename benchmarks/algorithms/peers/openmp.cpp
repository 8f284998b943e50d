// Plain loops on all cores, compiled with -O3 -march=native.

#include "host.h"
#include "reduce.h"
#include "spmv.h"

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

static void multiply(const FloatMatrix& a, const float* x, float* y) {
    const cl_uint *row_starts = a.row_starts.data(), *columns = a.columns.data();
    const float* values = a.values.data();
    const ptrdiff_t rows = ptrdiff_t(a.rows);
#pragma omp parallel for schedule(dynamic, 4096)
    for (ptrdiff_t row = 0; row < rows; row++) {
        float sum = 0;
        for (size_t i = row_starts[row]; i < row_starts[row + 1]; i++) {
            sum += values[i] * x[columns[i]];
        }
        y[row] = sum;
    }
}

static Contender spmv(const SpmvProblem& problem) {
    const auto y = make_host_array<float>(problem.a.rows);
    return host_contender([&problem, y] { multiply(problem.a, problem.x.data(), y->data()); }, y);
}

static const bool added[] = {
    add_peer("openmp", CPU_DEVICE, reduce),
    add_peer("openmp", CPU_DEVICE, spmv),
};
