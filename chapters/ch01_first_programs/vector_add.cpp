// vector_add: add two arrays of any length, with explicit writes and a chosen work-group size.
//
// Work-items run in groups of equal size, so the launch is rounded up to whole groups and the
// kernel is told where the data ends.
// Try: remove the kernel's `if`, then run `oclgrind vector_add --size 1000` to see what it guarded.

#include "ocia.h"

int main(int argc, char** argv) {
    size_t size = 2048;
    parse_args(argc, argv, {count_option("--size", &size, "elements in each array", 1, 1 << 30)});

    cl_device_id device = create_device();
    require_memory(device, 3, size, sizeof(cl_int));

    std::vector<cl_int> a(size), b(size), sum(size), expected(size);
    for (size_t i = 0; i < size; i++) {
        a[i] = cl_int(i);
        b[i] = cl_int(i);
        expected[i] = a[i] + b[i];
    }

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch01_first_programs/vector_add.cl");
    cl_kernel kernel = clCreateKernel(program, "vector_add", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    const size_t bytes = size * sizeof(cl_int);
    cl_mem a_buf = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem b_buf = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem sum_buf = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    // A non-blocking write returns at once. Leave `a` and `b` alone until it has finished.
    CL_CHECK(clEnqueueWriteBuffer(queue, a_buf, CL_NON_BLOCKING, 0, bytes, a.data(), 0, nullptr,
                                  nullptr));
    CL_CHECK(clEnqueueWriteBuffer(queue, b_buf, CL_NON_BLOCKING, 0, bytes, b.data(), 0, nullptr,
                                  nullptr));

    // A kernel cannot take a size_t, whose width differs between host and device.
    const cl_uint count = cl_uint(size);
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &a_buf));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &b_buf));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &sum_buf));
    CL_CHECK(clSetKernelArg(kernel, 3, sizeof(count), &count));
    const size_t local_size = work_group_size(kernel, device, 256);
    const size_t global_size = round_up(size, local_size);
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));

    // The one place where the host waits: for both writes, the kernel and the read.
    CL_CHECK(clEnqueueReadBuffer(queue, sum_buf, CL_BLOCKING, 0, bytes, sum.data(), 0, nullptr,
                                 nullptr));
    printf("%zu sums in %zu work-groups of %zu\n", size, global_size / local_size, local_size);
    printf("last: %d + %d = %d\n", a.back(), b.back(), sum.back());

    CL_CHECK(clReleaseMemObject(sum_buf));
    CL_CHECK(clReleaseMemObject(b_buf));
    CL_CHECK(clReleaseMemObject(a_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    return report(all_equal(sum.data(), expected.data(), size));
}
