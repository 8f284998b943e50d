// OpenBLAS, on all cores.

#include <cblas.h>

#include "gemm.h"
#include "host.h"

static Contender gemm(const GemmProblem& problem) {
    const auto c = make_host_array<float>(problem.m * problem.n);
    const auto run = [&problem, c] {
        const int m = int(problem.m), n = int(problem.n), k = int(problem.k);
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, problem.a.data(), k,
                    problem.b.data(), n, 0, c->data(), n);
    };
    return host_contender(run, c);
}

// An OpenBLAS that does not know the processor falls back on slow kernels, so name those it chose.
static const bool added[] = {
    add_peer("openblas", CPU_DEVICE, gemm),
    add_version("OpenBLAS",
                std::string(OPENBLAS_RELEASE) + " (" + openblas_get_corename() + " kernels)"),
};
