// NVIDIA's cuSPARSE: the faster of its two CSR algorithms, with the matrix preprocessed.

#include <cusparse.h>

#include <algorithm>

#include "cuda_contender.h"
#include "spmv.h"

static std::shared_ptr<cusparseContext> open_cusparse() {
    cusparseHandle_t handle = nullptr;
    CUDA_CHECK(cusparseCreate(&handle));
    return {handle, cusparseDestroy};
}

// A description only points to its arrays, so its deleter keeps them alive.
static std::shared_ptr<cusparseSpMatDescr> upload_matrix(const FloatMatrix& a) {
    const auto row_starts = make_cuda_array(a.row_starts), columns = make_cuda_array(a.columns);
    const auto values = make_cuda_array(a.values);
    cusparseSpMatDescr_t matrix = nullptr;
    CUDA_CHECK(cusparseCreateCsr(&matrix, a.rows, a.cols, a.values.size(), row_starts.get(),
                                 columns.get(), values.get(), CUSPARSE_INDEX_32I,
                                 CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
    return {matrix,
            [row_starts, columns, values](cusparseSpMatDescr_t m) { cusparseDestroySpMat(m); }};
}

static std::shared_ptr<cusparseDnVecDescr> as_vector(const CudaArray<float>& array, size_t count) {
    cusparseDnVecDescr_t vector = nullptr;
    CUDA_CHECK(cusparseCreateDnVec(&vector, count, array.get(), CUDA_R_32F));
    return {vector, [array](cusparseDnVecDescr_t v) { cusparseDestroyDnVec(v); }};
}

static Contender spmv_by(const SpmvProblem& problem, cusparseSpMVAlg_t algorithm) {
    const auto cusparse = open_cusparse();
    const auto matrix = upload_matrix(problem.a);
    const auto output = make_cuda_array<float>(problem.a.rows);
    const auto x = as_vector(make_cuda_array(problem.x), problem.a.cols);
    const auto y = as_vector(output, problem.a.rows);
    // The three calls differ only in their last argument.
    const auto call = [=](auto function, auto last) {
        const float one = 1, zero = 0;
        return function(cusparse.get(), CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix.get(),
                        x.get(), &zero, y.get(), CUDA_R_32F, algorithm, last);
    };
    size_t bytes = 0;
    CUDA_CHECK(call(cusparseSpMV_bufferSize, &bytes));
    const auto scratch = make_cuda_array<char>(bytes + 1);
    CUDA_CHECK(call(cusparseSpMV_preprocess, scratch.get()));
    const auto enqueue = [=] { CUDA_CHECK(call(cusparseSpMV, scratch.get())); };
    return cuda_contender(enqueue, output, problem.a.rows);
}

static double least_ms(const Contender& contender) {
    std::vector<double> times(10);
    for (double& time : times) {
        const double start = now_ms();
        contender.run();
        time = now_ms() - start;
    }
    return *std::min_element(times.begin(), times.end());
}

static Contender spmv(const SpmvProblem& problem) {
    const Contender first = spmv_by(problem, CUSPARSE_SPMV_CSR_ALG1);
    const Contender second = spmv_by(problem, CUSPARSE_SPMV_CSR_ALG2);
    return least_ms(first) <= least_ms(second) ? first : second;
}

static const bool added[] = {
    add_peer("cusparse", NVIDIA_DEVICE, spmv),
    add_version("cuSPARSE",
                std::to_string(CUSPARSE_VER_MAJOR) + "." + std::to_string(CUSPARSE_VER_MINOR)),
};
