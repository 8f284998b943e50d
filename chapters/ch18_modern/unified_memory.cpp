// unified_memory: give a kernel plain pointers to host, device and shared allocations.
//
// With cl_intel_unified_shared_memory the program says where each array lives, and needs neither
// buffer objects nor mapping. It is the memory model of SYCL, and much like that of CUDA.
// Try: pass `table + 1` to the kernel. A pointer into an allocation needs no sub-buffer.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_ext.h>

#include "extension_function.h"
#include "ocia.h"

// The extension does not promise every kind of allocation, so each has its own query.
static bool has_unified_memory(cl_device_id device) {
    if (!has_extension(device, "cl_intel_unified_shared_memory")) return false;
    const cl_device_info kinds[] = {CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL,
                                    CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL,
                                    CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL};
    for (const cl_device_info kind : kinds) {
        cl_bitfield bits = 0;
        CL_CHECK(clGetDeviceInfo(device, kind, sizeof(bits), &bits, nullptr));
        if (!(bits & CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL)) return false;
    }
    return true;
}

int main(int argc, char** argv) {
    size_t size = 100000, seed = 1;
    parse_args(argc, argv, {count_option("--size", &size, "keys to look up"), seed_option(&seed)});

    cl_device_id device = create_device();
    if (!has_unified_memory(device)) {
        skip("the device has no unified shared memory (cl_intel_unified_shared_memory)");
    }
    require_memory(device, 2, size, sizeof(cl_uint));

    // Declares a variable with the function's name and the type that CL/cl_ext.h gives it.
#define LOAD(name) const auto name = extension_function<name##_fn>(device, #name)
    LOAD(clHostMemAllocINTEL);
    LOAD(clDeviceMemAllocINTEL);
    LOAD(clSharedMemAllocINTEL);
    LOAD(clEnqueueMemcpyINTEL);
    LOAD(clSetKernelArgMemPointerINTEL);
    LOAD(clMemBlockingFreeINTEL);

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueueWithProperties");
    cl_program program = build_program(context, device, "ch18_modern/unified_memory.cl");
    cl_kernel kernel = clCreateKernel(program, "look_up", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    // Device memory is for what kernels read again and again. The host reaches it only by a copy.
    std::vector<cl_uint> cubes(1000);
    for (cl_uint n = 0; n < cubes.size(); n++) cubes[n] = n * n * n;
    const size_t table_bytes = cubes.size() * sizeof(cl_uint);
    cl_uint* table = static_cast<cl_uint*>(
        clDeviceMemAllocINTEL(context, device, nullptr, table_bytes, 0, &err));
    CL_CHECK_ERR(err, "clDeviceMemAllocINTEL");
    CL_CHECK(clEnqueueMemcpyINTEL(queue, CL_BLOCKING, table, cubes.data(), table_bytes, 0, nullptr,
                                  nullptr));

    // Host memory is for what a kernel reads once. It stays where it is, and is read over the bus.
    const size_t bytes = size * sizeof(cl_uint);
    cl_uint* keys = static_cast<cl_uint*>(clHostMemAllocINTEL(context, nullptr, bytes, 0, &err));
    CL_CHECK_ERR(err, "clHostMemAllocINTEL");

    // Shared memory moves to whichever side is using it.
    cl_uint* found =
        static_cast<cl_uint*>(clSharedMemAllocINTEL(context, device, nullptr, bytes, 0, &err));
    CL_CHECK_ERR(err, "clSharedMemAllocINTEL");

    const std::vector<cl_uint> random = random_uints(size, seed);
    std::vector<cl_uint> expected(size);
    for (size_t i = 0; i < size; i++) {
        keys[i] = 1 + random[i] % 998;
        expected[i] = cubes[keys[i]];
    }

    const cl_uint count = cl_uint(size);
    CL_CHECK(clSetKernelArgMemPointerINTEL(kernel, 0, keys));
    CL_CHECK(clSetKernelArgMemPointerINTEL(kernel, 1, table));
    CL_CHECK(clSetKernelArgMemPointerINTEL(kernel, 2, found));
    CL_CHECK(clSetKernelArg(kernel, 3, sizeof(count), &count));
    const size_t local_size = work_group_size(kernel, device, 256);
    const size_t global_size = round_up(size, local_size);
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));

    // There is nothing to read back, but the host has to wait before it looks.
    CL_CHECK(clFinish(queue));
    printf("%zu keys\nfirst: %u cubed is %u\n", size, keys[0], found[0]);
    const bool passed = all_equal(found, expected.data(), size);

    CL_CHECK(clMemBlockingFreeINTEL(context, found));
    CL_CHECK(clMemBlockingFreeINTEL(context, keys));
    CL_CHECK(clMemBlockingFreeINTEL(context, table));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    return report(passed);
}
