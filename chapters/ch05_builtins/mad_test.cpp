// mad_test: get both halves of a wide integer product with mad24, mul_hi and mad_hi.
//
// The high word of a * b + c is mul_hi plus a carry. It is not mad_hi, which adds c a second time.
// Try: set c to 0x20000000, which makes the low word carry.

#include "ocia.h"

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch05_builtins/mad_test.cl");
    cl_kernel kernel = clCreateKernel(program, "mad_test", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    cl_uint results[4] = {};
    const cl_mem_flags output = CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem results_buf = clCreateBuffer(context, output, sizeof(results), results, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    const cl_uint a = 0x123456, b = 0x112233, c = 0x111111;
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(a), &a));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(b), &b));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(c), &c));
    CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_mem), &results_buf));
    const size_t global_size = 1, local_size = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, results_buf, CL_BLOCKING, 0, sizeof(results), results, 0,
                                 nullptr, nullptr));
    printf("a = 0x%X, b = 0x%X, c = 0x%X\n", a, b, c);
    printf("mad24(a, b, c) = 0x%X\n", results[0]);
    printf("mad_hi(a, b, c) = 0x%X\n", results[1]);
    printf("mul_hi(a, b) = 0x%X\n", results[2]);
    printf("a * b + c = 0x%X%08X\n", results[3], results[0]);

    CL_CHECK(clReleaseMemObject(results_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    const cl_ulong product = cl_ulong(a) * b, sum = product + c;
    const cl_uint product_high = cl_uint(product >> 32);
    const cl_uint expected[4] = {cl_uint(sum), product_high + c, product_high, cl_uint(sum >> 32)};
    return report(all_equal(results, expected, 4));
}
