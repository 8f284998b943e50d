// For peers that use CUDA, on its first card. They are timed as ours are: by the wall clock, from
// the call until the device is idle.
#pragma once

#include <cuda_runtime.h>

#include "contender.h"

// CUDA's libraries all use 0 for success.
#define CUDA_CHECK(call) check_cuda(int(call), #call)

inline void check_cuda(int status, const char* call) {
    if (status != 0) fail("%s failed with status %d", call, status);
}

template <typename Element>
using CudaArray = std::shared_ptr<Element>;

// Full of NaN, so that a part of an output that is never written shows.
template <typename Element>
CudaArray<Element> make_cuda_array(size_t count) {
    Element* array = nullptr;
    CUDA_CHECK(cudaMalloc(&array, count * sizeof(Element)));
    CUDA_CHECK(cudaMemset(array, 0xFF, count * sizeof(Element)));
    return {array, cudaFree};
}

template <typename Element>
CudaArray<Element> make_cuda_array(const std::vector<Element>& contents) {
    const CudaArray<Element> array = make_cuda_array<Element>(contents.size());
    CUDA_CHECK(cudaMemcpy(array.get(), contents.data(), contents.size() * sizeof(Element),
                          cudaMemcpyHostToDevice));
    return array;
}

template <typename Element>
Contender cuda_contender(const std::function<void()>& enqueue, const CudaArray<Element>& output,
                         size_t count) {
    const auto run = [=] {
        enqueue();
        CUDA_CHECK(cudaDeviceSynchronize());
    };
    const auto read = [=](void* result) {
        CUDA_CHECK(
            cudaMemcpy(result, output.get(), count * sizeof(Element), cudaMemcpyDeviceToHost));
    };
    return {run, read};
}
