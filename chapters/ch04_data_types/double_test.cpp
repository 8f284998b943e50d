// double_test: use double where the device has it, and pick the kernel's branch with a -D option.
//
// The two branches compute different things, so the result tells which one was compiled.
// Try: run with --no-fp64, and watch 16777216 + 1 lose its 1.

#include "ocia.h"

static bool check_doubles(cl_command_queue queue, cl_mem results_buf) {
    double results[3];
    CL_CHECK(clEnqueueReadBuffer(queue, results_buf, CL_BLOCKING, 0, sizeof(results), results, 0,
                                 nullptr, nullptr));
    printf("The kernel result is %f\n", results[0]);
    printf("In double, 16777216 + 1 = %.0f, which float cannot hold\n", results[1]);
    printf("In double, 2 / 6 = %.16f; the nearest float is %.16f\n", results[2], float(results[2]));

    // OpenCL rounds double division correctly, as the host does, so no tolerance is needed.
    const double expected[3] = {3, 16777217, 2.0 / 6.0};
    return all_close(results, expected, 3);
}

static bool check_floats(cl_command_queue queue, cl_mem results_buf) {
    float results[2];
    CL_CHECK(clEnqueueReadBuffer(queue, results_buf, CL_BLOCKING, 0, sizeof(results), results, 0,
                                 nullptr, nullptr));
    printf("The kernel result is %f\n", results[0]);
    printf("In float, 16777216 + 1 = %.0f, since float cannot hold the sum\n", results[1]);

    const float expected[2] = {12, 16777216};
    return all_close(results, expected, 2);
}

int main(int argc, char** argv) {
    bool no_fp64 = false;
    parse_args(argc, argv, {flag_option("--no-fp64", &no_fp64, "use float even if double works")});

    cl_device_id device = create_device();
    cl_uint address_bits = 0;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_ADDRESS_BITS, sizeof(address_bits), &address_bits,
                             nullptr));
    printf("Address width: %u\n", address_bits);

    // 64-bit addresses say nothing about 64-bit floats. Only the extension does.
    const bool has_fp64 = has_extension(device, "cl_khr_fp64");
    printf("The cl_khr_fp64 extension is %s.\n", has_fp64 ? "supported" : "not supported");
    const bool use_fp64 = has_fp64 && !no_fp64;
    const char* options = use_fp64 ? "-DFP_64" : "";

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch04_data_types/double_test.cl", options);
    cl_kernel kernel = clCreateKernel(program, "double_test", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    double zeros[3] = {};  // room for the results of either branch
    const cl_mem_flags output = CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem results_buf = clCreateBuffer(context, output, sizeof(zeros), zeros, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    const float a = 6, b = 2;
    const float large = 16777216;  // 2^24: from here on, floats are at least 2 apart
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(a), &a));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(b), &b));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(large), &large));
    CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_mem), &results_buf));
    const size_t global_size = 1, local_size = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));
    const bool passed =
        use_fp64 ? check_doubles(queue, results_buf) : check_floats(queue, results_buf);

    CL_CHECK(clReleaseMemObject(results_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    return report(passed);
}
