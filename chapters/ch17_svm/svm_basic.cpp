// svm_basic: share records that hold pointers with a kernel, in fine-grained shared virtual memory.
//
// There is no buffer object, no copy and no mapping. Host and device use the same addresses, and
// the host only has to wait for the kernel before it looks at the result.
// Try: remove the clFinish, and see the host read sums that are not there yet.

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

static void print_capabilities(cl_device_svm_capabilities bits) {
    printf("SVM capabilities: 0x%X\n", unsigned(bits));
    printf("  coarse buffers: %s\n", bits & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER ? "yes" : "no");
    printf("  fine buffers:   %s\n", bits & CL_DEVICE_SVM_FINE_GRAIN_BUFFER ? "yes" : "no");
    printf("  fine system:    %s\n", bits & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM ? "yes" : "no");
    printf("  atomics:        %s\n", bits & CL_DEVICE_SVM_ATOMICS ? "yes" : "no");
}

// clSVMAlloc has no status. A null pointer is all that it says about a failure.
static void* allocate_shared(cl_context context, size_t bytes) {
    const cl_svm_mem_flags flags = CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER;
    void* memory = clSVMAlloc(context, flags, bytes, /*default alignment*/ 0);
    if (!memory) fail("clSVMAlloc could not allocate %zu bytes", bytes);
    return memory;
}

int main(int argc, char** argv) {
    size_t size = 1024 * 1024, seed = 1;
    parse_args(argc, argv, {count_option("--size", &size, "records"), seed_option(&seed)});

    cl_device_id device = create_device();
    const cl_device_svm_capabilities capabilities = svm_capabilities(device);
    print_capabilities(capabilities);
    if (!(capabilities & CL_DEVICE_SVM_FINE_GRAIN_BUFFER)) {
        skip("the device has no fine-grained SVM buffers; svm_coarse needs only coarse ones");
    }
    require_memory(device, 2, size, sizeof(Record));  // extras and sums fit in the second

    // OpenCL 2.0 makes a queue from a list of properties. A null list gives the defaults.
    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueueWithProperties");
    cl_program program =
        build_program(context, device, "ch17_svm/svm_basic.cl", modern_language_option(device));
    cl_kernel kernel = clCreateKernel(program, "follow_pointers", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    const size_t record_bytes = size * sizeof(Record), value_bytes = size * sizeof(cl_uint);
    Record* records = static_cast<Record*>(allocate_shared(context, record_bytes));
    cl_uint* extras = static_cast<cl_uint*>(allocate_shared(context, value_bytes));
    cl_uint* sums = static_cast<cl_uint*>(allocate_shared(context, value_bytes));

    // The host writes to it as to any other memory.
    const std::vector<cl_uint> random = random_uints(2 * size, seed);
    std::vector<cl_uint> expected(size);
    for (size_t i = 0; i < size; i++) {
        const size_t partner = random[2 * i] % size, extra = random[2 * i + 1] % size;
        records[i] = {cl_uint(i), &records[partner].value, &extras[extra]};
        extras[i] = cl_uint(size + i);
        expected[i] = cl_uint(partner + size + extra);
    }

    // The kernel reaches `extras` through no argument, so the runtime has to be told about it.
    const cl_uint count = cl_uint(size);
    CL_CHECK(clSetKernelArgSVMPointer(kernel, 0, records));
    CL_CHECK(clSetKernelArgSVMPointer(kernel, 1, sums));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(count), &count));
    CL_CHECK(clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(extras), &extras));
    const size_t local_size = work_group_size(kernel, device, 256);
    const size_t global_size = round_up(size, local_size);
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));

    // With no blocking read to wait in, this is what makes the kernel's writes visible.
    CL_CHECK(clFinish(queue));
    printf("%zu records\n", size);
    printf("first: %u + %u = %u\n", *records[0].partner, *records[0].extra, sums[0]);
    const bool passed = all_equal(sums, expected.data(), size);

    clSVMFree(context, sums);
    clSVMFree(context, extras);
    clSVMFree(context, records);
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    return report(passed);
}
