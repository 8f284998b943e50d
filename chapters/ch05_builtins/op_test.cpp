// op_test: apply operators to whole vectors and to their parts, where true is -1.
//
// The lesson is in op_test.cl. The host sends four ints and reads them back.
// Try: change `v.lo = v.hi < 7` to `v.even = v.odd < 7`, and predict the result.

#include "ocia.h"

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch05_builtins/op_test.cl");
    cl_kernel kernel = clCreateKernel(program, "op_test", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    cl_int values[4] = {1, 2, 3, 4};
    const cl_mem_flags in_out = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    cl_mem values_buf = clCreateBuffer(context, in_out, sizeof(values), values, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &values_buf));
    const size_t global_size = 1, local_size = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, values_buf, CL_BLOCKING, 0, sizeof(values), values, 0,
                                 nullptr, nullptr));
    printf("result = %d %d %d %d\n", values[0], values[1], values[2], values[3]);

    CL_CHECK(clReleaseMemObject(values_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    const cl_int expected[4] = {-1, 0, 0, 4};
    return report(all_equal(values, expected, 4));
}
