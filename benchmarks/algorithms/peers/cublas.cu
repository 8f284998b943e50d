// NVIDIA's cuBLAS, in plain single precision.

#include <cublas_v2.h>

#include "cuda_contender.h"
#include "gemm.h"
#include "transpose.h"

static std::shared_ptr<cublasContext> open_cublas() {
    cublasHandle_t handle = nullptr;
    CUDA_CHECK(cublasCreate(&handle));
    return {handle, cublasDestroy};
}

static Contender transpose(const TransposeProblem& problem) {
    const int side = int(problem.side);
    const size_t count = problem.input.size();
    const auto cublas = open_cublas();
    const auto input = make_cuda_array(problem.input), output = make_cuda_array<float>(count);
    const auto enqueue = [=] {
        const float one = 1, zero = 0;  // with beta 0 the second matrix is not read
        CUDA_CHECK(cublasSgeam(cublas.get(), CUBLAS_OP_T, CUBLAS_OP_N, side, side, &one,
                               input.get(), side, &zero, nullptr, side, output.get(), side));
    };
    return cuda_contender(enqueue, output, count);
}

// cuBLAS stores by columns, so it sees every matrix transposed, and (AB)^T is B^T A^T.
static Contender gemm(const GemmProblem& problem) {
    const int m = int(problem.m), n = int(problem.n), k = int(problem.k);
    const size_t count = problem.m * problem.n;
    const auto cublas = open_cublas();
    const auto a = make_cuda_array(problem.a), b = make_cuda_array(problem.b);
    const auto c = make_cuda_array<float>(count);
    const auto enqueue = [=] {
        const float one = 1, zero = 0;
        CUDA_CHECK(cublasSgemm(cublas.get(), CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b.get(), n,
                               a.get(), k, &zero, c.get(), n));
    };
    return cuda_contender(enqueue, c, count);
}

static const bool added[] = {
    add_peer("cublas", NVIDIA_DEVICE, gemm),
    add_peer("cublas", NVIDIA_DEVICE, transpose),
    add_version("cuBLAS",
                std::to_string(CUBLAS_VER_MAJOR) + "." + std::to_string(CUBLAS_VER_MINOR)),
};
