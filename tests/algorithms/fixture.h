// A device for the algorithms' tests, chosen as the samples choose theirs.
//
// Tests named DISABLED_Huge* are too large for a CPU. Run them on a GPU, with
// --gtest_also_run_disabled_tests.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "ocia.h"
#include "ocia_algorithm.h"

constexpr size_t HUGE_COUNT = (size_t(1) << 29) + 12345;

class AlgorithmTest : public testing::Test {
protected:
    // The tests share a context, as PoCL takes over a second to ready its compiler for each.
    static void SetUpTestSuite() {
        cl_int status;
        device = create_device();
        context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
        CL_CHECK_ERR(status, "clCreateContext");
    }

    static void TearDownTestSuite() { CL_CHECK(clReleaseContext(context)); }

    void SetUp() override {
        queue = clCreateCommandQueue(context, device, 0, &err);
        ASSERT_EQ(err, CL_SUCCESS);
    }

    void TearDown() override {
        CL_CHECK(clFinish(queue));
        release_buffers();
        CL_CHECK(clReleaseCommandQueue(queue));
    }

    // Null if there are no values, as OpenCL has no empty buffers.
    template <typename T>
    cl_mem upload(const std::vector<T>& values, cl_mem_flags flags = CL_MEM_READ_WRITE) {
        if (values.empty()) return nullptr;
        cl_int status;
        buffers.push_back(clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR,
                                         values.size() * sizeof(T), const_cast<T*>(values.data()),
                                         &status));
        CL_CHECK_ERR(status, "clCreateBuffer");
        return buffers.back();
    }

    template <typename T>
    std::vector<T> download(cl_mem buffer, size_t count) {
        std::vector<T> values(count);
        if (count == 0) return values;
        CL_CHECK(clEnqueueReadBuffer(queue, buffer, CL_BLOCKING, 0, count * sizeof(T),
                                     values.data(), 0, nullptr, nullptr));
        return values;
    }

    // The values at an offset in a buffer, with guard elements before and behind them.
    template <typename T>
    ocia::BufferAt upload_at(size_t offset, std::vector<T> values) {
        values.insert(values.begin(), offset, T(GUARD));
        values.insert(values.end(), GUARDS_BEHIND, T(GUARD));
        return {upload(values), offset};
    }

    // What upload_at() placed. The test fails if a guard has changed.
    template <typename T>
    std::vector<T> download_at(ocia::BufferAt place, size_t count) {
        const std::vector<T> all = download<T>(place.buffer, place.offset + count + GUARDS_BEHIND);
        const auto begin = all.begin() + ptrdiff_t(place.offset), end = begin + ptrdiff_t(count);
        const auto guards =
            std::count(all.begin(), begin, T(GUARD)) + std::count(end, all.end(), T(GUARD));
        EXPECT_EQ(size_t(guards), place.offset + GUARDS_BEHIND) << "a store outside the array";
        return {begin, end};
    }

    // The values in the host's own memory, which is aligned for one of them but not for a vector.
    template <typename T>
    cl_mem use_unaligned(std::vector<T>* storage, const std::vector<T>& values) {
        storage->assign(1, T());
        storage->insert(storage->end(), values.begin(), values.end());
        buffers.push_back(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, values.size() * sizeof(T),
                                         storage->data() + 1, &err));
        CL_CHECK_ERR(err, "clCreateBuffer");
        return buffers.back();
    }

    void release_buffers() {
        for (cl_mem buffer : buffers) CL_CHECK(clReleaseMemObject(buffer));
        buffers.clear();
    }

    // The major compute capability, or 0 if the device takes no inline PTX.
    static int nvidia_generation() {
        if (!has_extension(device, "cl_nv_compiler_options")) return 0;
        const cl_device_info compute_capability_major = 0x4000;
        cl_uint major = 0, bits = 0;
        CL_CHECK(clGetDeviceInfo(device, compute_capability_major, sizeof(major), &major, nullptr));
        CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_ADDRESS_BITS, sizeof(bits), &bits, nullptr));
        return bits == 64 ? int(major) : 0;
    }

    // The steps that this device has to run: the portable ones, and those for its kind.
    std::vector<const char*> names_of(const std::vector<Step>& steps) const {
        cl_device_type type = 0;
        CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof(type), &type, nullptr));
        std::vector<const char*> names;
        for (const Step& step : steps) {
            if (is_cpu_step(step) && !(type & CL_DEVICE_TYPE_CPU)) continue;
            if (step.nvidia_generation == 0 && getenv("OCIA_TEST_PTX_ONLY")) continue;
            if (step.nvidia_generation == 9 && nvidia_generation() > 9) continue;  // Hopper's own
            if (step.nvidia_generation <= nvidia_generation()) names.push_back(step.name);
        }
        return names;
    }

    static constexpr int GUARD = 77;
    static constexpr size_t GUARDS_BEHIND = 5;

    static inline cl_device_id device = nullptr;
    static inline cl_context context = nullptr;
    cl_command_queue queue = nullptr;
    cl_int err = CL_SUCCESS;
    std::vector<cl_mem> buffers;
};

// The longest array of the usual tests: a prime.
constexpr size_t LONGEST = 1000003;

// Without printing a million values when they differ.
template <typename T>
testing::AssertionResult same(const std::vector<T>& got, const std::vector<T>& want) {
    if (got.size() != want.size()) return testing::AssertionFailure() << "the lengths differ";
    const auto [at, wanted] = std::mismatch(got.begin(), got.end(), want.begin());
    if (at == got.end()) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "position " << at - got.begin() << " of " << got.size()
                                       << ": expected " << *wanted << ", got " << *at;
}
