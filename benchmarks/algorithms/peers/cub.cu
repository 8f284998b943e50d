// NVIDIA's CUB, with its scratch memory allocated beforehand.

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/version.cuh>

#include "cuda_contender.h"
#include "reduce.h"
#include "scan.h"
#include "sort.h"

// A CUB function that is given no scratch only says how much it needs.
template <typename Call>
static std::function<void()> with_scratch(Call call) {
    size_t bytes = 0;
    CUDA_CHECK(call(nullptr, bytes));
    const CudaArray<char> scratch = make_cuda_array<char>(bytes);
    return [=]() mutable { CUDA_CHECK(call(scratch.get(), bytes)); };
}

static Contender reduce(const ReduceProblem& problem) {
    const int count = int(problem.input.size());
    const auto input = make_cuda_array(problem.input), sum = make_cuda_array<float>(1);
    const auto call = [=](void* scratch, size_t& bytes) {
        return cub::DeviceReduce::Sum(scratch, bytes, input.get(), sum.get(), count);
    };
    return cuda_contender(with_scratch(call), sum, 1);
}

static Contender scan(const ScanProblem& problem) {
    const int count = int(problem.input.size());
    const auto input = make_cuda_array(problem.input), output = make_cuda_array<cl_uint>(count);
    const auto call = [=](void* scratch, size_t& bytes) {
        return cub::DeviceScan::ExclusiveSum(scratch, bytes, input.get(), output.get(), count);
    };
    return cuda_contender(with_scratch(call), output, count);
}

// This form of SortKeys leaves its input as it is, so there is nothing to restore.
static Contender sort(const SortProblem& problem) {
    const int count = int(problem.input.size());
    const auto input = make_cuda_array(problem.input), output = make_cuda_array<cl_uint>(count);
    const auto call = [=](void* scratch, size_t& bytes) {
        return cub::DeviceRadixSort::SortKeys(scratch, bytes, input.get(), output.get(), count);
    };
    return cuda_contender(with_scratch(call), output, count);
}

static const bool added[] = {
    add_peer("cub", NVIDIA_DEVICE, reduce),
    add_peer("cub", NVIDIA_DEVICE, scan),
    add_peer("cub", NVIDIA_DEVICE, sort),
    add_version("CUDA", std::to_string(CUDART_VERSION / 1000) + "." +
                            std::to_string(CUDART_VERSION % 1000 / 10)),
    add_version("CUB", std::to_string(CUB_MAJOR_VERSION) + "." + std::to_string(CUB_MINOR_VERSION)),
};
