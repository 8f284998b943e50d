// select_test: choose between two vectors without a branch, by component and by bit.
//
// select(a, b, x < y) is the vector form of `if`, as a comparison gives just the mask it needs.
// Try: change each -1 in the kernel's mask to 1, then replace the mask with `low < 0.6f`.

#include "ocia.h"

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch05_builtins/select_test.cl");
    cl_kernel kernel = clCreateKernel(program, "select_test", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    float selected[4] = {};
    cl_uchar mixed[2] = {};
    const cl_mem_flags output = CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem selected_buf = clCreateBuffer(context, output, sizeof(selected), selected, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem mixed_buf = clCreateBuffer(context, output, sizeof(mixed), mixed, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    const cl_float4 low = {{0.25f, 0.5f, 0.75f, 1}};
    const cl_float4 high = {{1.25f, 1.5f, 1.75f, 2}};
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(low), &low));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(high), &high));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &selected_buf));
    CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_mem), &mixed_buf));
    const size_t global_size = 1, local_size = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, selected_buf, CL_BLOCKING, 0, sizeof(selected), selected, 0,
                                 nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, mixed_buf, CL_BLOCKING, 0, sizeof(mixed), mixed, 0, nullptr,
                                 nullptr));
    printf("select: %g %g %g %g\n", selected[0], selected[1], selected[2], selected[3]);
    printf("bitselect: 0x%02X 0x%02X\n", mixed[0], mixed[1]);

    CL_CHECK(clReleaseMemObject(mixed_buf));
    CL_CHECK(clReleaseMemObject(selected_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    const float expected_selected[4] = {1.25f, 0.5f, 1.75f, 1};
    const cl_uchar expected_mixed[2] = {0x27, 0x1B};
    return report(all_close(selected, expected_selected, 4) && all_equal(mixed, expected_mixed, 2));
}
