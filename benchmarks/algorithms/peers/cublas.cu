// NVIDIA's cuBLAS, in plain single precision, and for comparison gemm in TF32.

#include <cublasLt.h>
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
    const int rows = int(problem.rows), cols = int(problem.cols);
    const size_t count = problem.input.size();
    const auto cublas = open_cublas();
    const auto input = make_cuda_array(problem.input), output = make_cuda_array<float>(count);
    const auto enqueue = [=] {
        const float one = 1, zero = 0;  // with beta 0 the second matrix is not read
        CUDA_CHECK(cublasSgeam(cublas.get(), CUBLAS_OP_T, CUBLAS_OP_N, rows, cols, &one,
                               input.get(), cols, &zero, nullptr, rows, output.get(), rows));
    };
    return cuda_contender(enqueue, output, count);
}

static cublasOperation_t op_of(bool is_transposed) {
    return is_transposed ? CUBLAS_OP_T : CUBLAS_OP_N;
}

// cuBLAS stores by columns, so it sees every matrix transposed, and (AB)^T is B^T A^T.
template <cublasMath_t MODE>
static Contender gemm(const GemmProblem& problem) {
    const int m = int(problem.m), n = int(problem.n), k = int(problem.k);
    const auto cublas = open_cublas();
    CUDA_CHECK(cublasSetMathMode(cublas.get(), MODE));
    const auto a = make_cuda_array(problem.a), b = make_cuda_array(problem.b);
    const auto c = make_cuda_array<float>(problem.results());
    const auto enqueue = [=, &problem] {
        const float one = 1, zero = 0;
        CUDA_CHECK(cublasSgemm(cublas.get(), op_of(problem.b_is_transposed),
                               op_of(problem.a_is_transposed), n, m, k, &one, b.get(),
                               int(problem.b_stride()), a.get(), int(problem.a_stride()), &zero,
                               c.get(), n));
    };
    Contender contender = cuda_contender(enqueue, c, problem.results());
    contender.multiplies_in_tf32 = MODE == CUBLAS_TF32_TENSOR_OP_MATH;
    return contender;
}

static Contender gemm_batch(const GemmBatchProblem& problem) {
    const long long m = problem.m, n = problem.n, k = problem.k;
    const auto cublas = open_cublas();
    const auto a = make_cuda_array(problem.a), b = make_cuda_array(problem.b);
    const auto c = make_cuda_array<float>(problem.results());
    const auto enqueue = [=, &problem] {
        const float one = 1, zero = 0;
        CUDA_CHECK(cublasSgemmStridedBatched(
            cublas.get(), op_of(problem.b_is_transposed), op_of(problem.a_is_transposed), int(n),
            int(m), int(k), &one, b.get(), int(problem.b_stride()), k * n, a.get(),
            int(problem.a_stride()), m * k, &zero, c.get(), int(n), m * n, int(problem.batch)));
    };
    return cuda_contender(enqueue, c, problem.results());
}

// Of op(matrix), which is rows x cols as cuBLAS sees it.
static std::shared_ptr<cublasLtMatrixLayoutOpaque_t> layout_of(size_t rows, size_t cols,
                                                               bool is_transposed) {
    if (is_transposed) std::swap(rows, cols);
    cublasLtMatrixLayout_t layout = nullptr;
    CUDA_CHECK(cublasLtMatrixLayoutCreate(&layout, CUDA_R_32F, rows, cols, int64_t(rows)));
    return {layout, cublasLtMatrixLayoutDestroy};
}

static std::shared_ptr<cublasLtMatmulDescOpaque_t> describe_layer(const GemmProblem& problem,
                                                                  const float* bias) {
    cublasLtMatmulDesc_t layer = nullptr;
    CUDA_CHECK(cublasLtMatmulDescCreate(&layer, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    const auto set = [&](cublasLtMatmulDescAttributes_t attribute, auto value) {
        CUDA_CHECK(cublasLtMatmulDescSetAttribute(layer, attribute, &value, sizeof(value)));
    };
    set(CUBLASLT_MATMUL_DESC_TRANSA, op_of(problem.b_is_transposed));
    set(CUBLASLT_MATMUL_DESC_TRANSB, op_of(problem.a_is_transposed));
    set(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_RELU_BIAS);
    set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias);
    return {layer, cublasLtMatmulDescDestroy};
}

// cuBLASLt adds the bias and applies ReLU in the product's own kernel.
static Contender gemm_layer(const GemmLayerProblem& problem) {
    const size_t m = problem.m, n = problem.n, k = problem.k;
    const size_t workspace_bytes = 32 << 20;  // what NVIDIA recommends for an H100
    cublasLtHandle_t handle = nullptr;
    CUDA_CHECK(cublasLtCreate(&handle));
    const std::shared_ptr<cublasLtContext> cublas(handle, cublasLtDestroy);
    const auto a = make_cuda_array(problem.a), b = make_cuda_array(problem.b);
    const auto bias = make_cuda_array(problem.bias), c = make_cuda_array<float>(m * n);
    const auto workspace = make_cuda_array<char>(workspace_bytes);
    const auto layer = describe_layer(problem, bias.get());
    const auto a_layout = layout_of(k, m, problem.a_is_transposed);
    const auto b_layout = layout_of(n, k, problem.b_is_transposed);
    const auto c_layout = layout_of(n, m, false);
    const auto enqueue = [=, kept_alive = bias] {
        const float one = 1, zero = 0;
        CUDA_CHECK(cublasLtMatmul(cublas.get(), layer.get(), &one, b.get(), b_layout.get(), a.get(),
                                  a_layout.get(), &zero, c.get(), c_layout.get(), c.get(),
                                  c_layout.get(), nullptr, workspace.get(), workspace_bytes,
                                  nullptr));
    };
    return cuda_contender(enqueue, c, m * n);
}

static const bool added[] = {
    add_peer("cublas", NVIDIA_DEVICE, gemm<CUBLAS_DEFAULT_MATH>),
    add_peer("cublas_tf32", NVIDIA_DEVICE, gemm<CUBLAS_TF32_TENSOR_OP_MATH>),
    add_peer("cublas", NVIDIA_DEVICE, gemm_batch),
    add_peer("cublas", NVIDIA_DEVICE, gemm_layer),
    add_peer("cublas", NVIDIA_DEVICE, transpose),
    add_version("cuBLAS",
                std::to_string(CUBLAS_VER_MAJOR) + "." + std::to_string(CUBLAS_VER_MINOR)),
};
