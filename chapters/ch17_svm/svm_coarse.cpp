// svm_coarse: share the same records in coarse-grained memory, which the host maps before use.
//
// Addresses are shared, but the contents may be in two places. Mapping hands an allocation to the
// host and unmapping hands it back; a GPU with memory of its own copies at those moments.
// Try: remove the unmaps before the launch. A CPU forgives that, but it is undefined.

#define CL_TARGET_OPENCL_VERSION 200
#include "ocia.h"

struct Record {
    cl_uint value;
    const cl_uint* partner;  // the value of a random record
    const cl_uint* extra;    // a value in a second allocation
};

// A device older than OpenCL 2.0 does not know the query, and has none of the SVM functions.
static cl_device_svm_capabilities svm_capabilities(cl_device_id device) {
    cl_device_svm_capabilities bits = 0;
    if (device_version(device) < 200) return bits;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, sizeof(bits), &bits, nullptr));
    return bits;
}

// clSVMAlloc has no status. A null pointer is all that it says about a failure.
static void* allocate_shared(cl_context context, size_t bytes) {
    void* memory = clSVMAlloc(context, CL_MEM_READ_WRITE, bytes, /*default alignment*/ 0);
    if (!memory) fail("clSVMAlloc could not allocate %zu bytes", bytes);
    return memory;
}

int main(int argc, char** argv) {
    size_t size = 1024 * 1024, seed = 1;
    parse_args(argc, argv, {count_option("--size", &size, "records"), seed_option(&seed)});

    cl_device_id device = create_device();
    if (!(svm_capabilities(device) & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER)) {
        skip("the device has no shared virtual memory");
    }
    require_memory(device, 2, size, sizeof(Record));  // extras and sums fit in the second

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueueWithProperties");
    cl_program program =
        build_program(context, device, "ch17_svm/svm_coarse.cl", modern_language_option(device));
    cl_kernel kernel = clCreateKernel(program, "follow_pointers", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    const size_t record_bytes = size * sizeof(Record), value_bytes = size * sizeof(cl_uint);
    Record* records = static_cast<Record*>(allocate_shared(context, record_bytes));
    cl_uint* extras = static_cast<cl_uint*>(allocate_shared(context, value_bytes));
    cl_uint* sums = static_cast<cl_uint*>(allocate_shared(context, value_bytes));

    // The host's turn. It overwrites everything, so the old contents need not be fetched.
    const cl_map_flags overwrite = CL_MAP_WRITE_INVALIDATE_REGION;
    CL_CHECK(
        clEnqueueSVMMap(queue, CL_BLOCKING, overwrite, records, record_bytes, 0, nullptr, nullptr));
    CL_CHECK(
        clEnqueueSVMMap(queue, CL_BLOCKING, overwrite, extras, value_bytes, 0, nullptr, nullptr));
    const std::vector<cl_uint> random = random_uints(2 * size, seed);
    std::vector<cl_uint> expected(size);
    for (size_t i = 0; i < size; i++) {
        const size_t partner = random[2 * i] % size, extra = random[2 * i + 1] % size;
        records[i] = {cl_uint(i), &records[partner].value, &extras[extra]};
        extras[i] = cl_uint(size + i);
        expected[i] = cl_uint(partner + size + extra);
    }
    CL_CHECK(clEnqueueSVMUnmap(queue, records, 0, nullptr, nullptr));
    CL_CHECK(clEnqueueSVMUnmap(queue, extras, 0, nullptr, nullptr));

    // The device's turn. No argument names `extras`, so the runtime has to be told about it.
    const cl_uint count = cl_uint(size);
    CL_CHECK(clSetKernelArgSVMPointer(kernel, 0, records));
    CL_CHECK(clSetKernelArgSVMPointer(kernel, 1, sums));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(count), &count));
    CL_CHECK(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(extras), &extras));
    const size_t local_size = work_group_size(kernel, device, 256);
    const size_t global_size = round_up(size, local_size);
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));

    // The host's turn again. Whatever it reads has to be mapped, the inputs included.
    CL_CHECK(clEnqueueSVMMap(queue, CL_BLOCKING, CL_MAP_READ, records, record_bytes, 0, nullptr,
                             nullptr));
    CL_CHECK(
        clEnqueueSVMMap(queue, CL_BLOCKING, CL_MAP_READ, extras, value_bytes, 0, nullptr, nullptr));
    CL_CHECK(
        clEnqueueSVMMap(queue, CL_BLOCKING, CL_MAP_READ, sums, value_bytes, 0, nullptr, nullptr));
    printf("%zu records\n", size);
    printf("first: %u + %u = %u\n", *records[0].partner, *records[0].extra, sums[0]);
    const bool passed = all_equal(sums, expected.data(), size);
    CL_CHECK(clEnqueueSVMUnmap(queue, records, 0, nullptr, nullptr));
    CL_CHECK(clEnqueueSVMUnmap(queue, extras, 0, nullptr, nullptr));
    CL_CHECK(clEnqueueSVMUnmap(queue, sums, 0, nullptr, nullptr));

    // Unlike clReleaseMemObject, clSVMFree does not wait for commands that still use the memory.
    CL_CHECK(clFinish(queue));
    clSVMFree(context, sums);
    clSVMFree(context, extras);
    clSVMFree(context, records);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    return report(passed);
}
