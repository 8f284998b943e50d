// mod_round: compare the two remainder functions and the five ways to round.
//
// The inputs lie halfway between whole numbers, where all five functions disagree.
// Try: replace rint(halves) with convert_float4(convert_int4(halves)). Which row does it match?

#include "ocia.h"

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch05_builtins/mod_round.cl");
    cl_kernel kernel = clCreateKernel(program, "mod_round", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    float remainders[2] = {}, rounded[5][4] = {};
    const cl_mem_flags output = CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem remainders_buf = clCreateBuffer(context, output, sizeof(remainders), remainders, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem rounded_buf = clCreateBuffer(context, output, sizeof(rounded), rounded, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    const float x = 317, y = 23;
    const cl_float4 halves = {{-6.5f, -3.5f, 3.5f, 6.5f}};
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(x), &x));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(y), &y));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(halves), &halves));
    CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_mem), &remainders_buf));
    CL_CHECK(clSetKernelArg(kernel, 4, sizeof(cl_mem), &rounded_buf));
    const size_t global_size = 1, local_size = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, remainders_buf, CL_BLOCKING, 0, sizeof(remainders),
                                 remainders, 0, nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, rounded_buf, CL_BLOCKING, 0, sizeof(rounded), rounded, 0,
                                 nullptr, nullptr));

    CL_CHECK(clReleaseMemObject(rounded_buf));
    CL_CHECK(clReleaseMemObject(remainders_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    // The specification allows these functions no error, so no tolerance is needed.
    printf("fmod(%g, %g) = %g\n", x, y, remainders[0]);
    printf("remainder(%g, %g) = %g\n", x, y, remainders[1]);
    const float expected_remainders[2] = {18, -5};
    bool passed = all_close(remainders, expected_remainders, 2);

    const char* names[5] = {"rint", "round", "ceil", "floor", "trunc"};
    const float expected[5][4] = {
        {-6, -4, 4, 6}, {-7, -4, 4, 7}, {-6, -3, 4, 7}, {-7, -4, 3, 6}, {-6, -3, 3, 6}};
    printf("input %5g %5g %5g %5g\n", halves.s[0], halves.s[1], halves.s[2], halves.s[3]);
    for (int i = 0; i < 5; i++) {
        const float* row = rounded[i];
        printf("%-5s %5g %5g %5g %5g\n", names[i], row[0], row[1], row[2], row[3]);
        passed &= all_close(row, expected[i], 4);
    }
    return report(passed);
}
