// float_config: list the device's floating-point features, and test its claims with a kernel.
//
// OpenCL asks less of float than IEEE 754 does. A bitfield tells what a device really offers.
// Try: pass "-cl-denorms-are-zero" to build_program, which lets the device flush denormals to 0.

#include <float.h>
#include <math.h>

#include "ocia.h"

#ifndef __APPLE__
#include <CL/cl_ext.h>  // CL_DEVICE_HALF_FP_CONFIG
#endif

struct Feature {
    cl_device_fp_config flag;
    const char* name;
};

static const Feature FEATURES[] = {
    {CL_FP_INF_NAN, "INF and NaN values supported."},
    {CL_FP_DENORM, "Denormalized numbers supported."},
    {CL_FP_ROUND_TO_NEAREST, "Round to nearest even supported."},
    {CL_FP_ROUND_TO_INF, "Round to infinity supported."},
    {CL_FP_ROUND_TO_ZERO, "Round to zero supported."},
    {CL_FP_FMA, "Fused multiply-add (FMA) supported."},
    {CL_FP_SOFT_FLOAT, "Soft float: the basic operations are done in software."},
    {CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, "Correctly rounded divide and sqrt supported."},
};

static cl_device_fp_config print_features(cl_device_id device, cl_device_info parameter,
                                          const char* type) {
    cl_device_fp_config config = 0;
    CL_CHECK(clGetDeviceInfo(device, parameter, sizeof(config), &config, nullptr));
    printf("%s Processing Features:\n", type);
    for (const Feature& feature : FEATURES) {
        if (config & feature.flag) printf("  %s\n", feature.name);
    }
    return config;
}

static bool claims_hold(cl_device_fp_config config, const float results[3]) {
    bool passed = true;
    if (config & CL_FP_INF_NAN) {
        passed &= expect(results[0] == INFINITY, "1 / 0: expected INF, got %g", results[0]);
        passed &= expect(isnan(results[1]), "0 / 0: expected NaN, got %g", results[1]);
    }

    // A device that does not claim denormals is free to keep them or to flush them.
    const float denormal = FLT_MIN / 2;
    const bool may_flush = !(config & CL_FP_DENORM);
    passed &= expect(results[2] == denormal || (may_flush && results[2] == 0),
                     "FLT_MIN / 2: expected %g, got %g", denormal, results[2]);
    return passed;
}

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_device_id device = create_device();
    const cl_device_fp_config config = print_features(device, CL_DEVICE_SINGLE_FP_CONFIG, "Float");
    if (has_extension(device, "cl_khr_fp64")) {
        print_features(device, CL_DEVICE_DOUBLE_FP_CONFIG, "Double");
    }
    if (has_extension(device, "cl_khr_fp16")) {
        print_features(device, CL_DEVICE_HALF_FP_CONFIG, "Half");
    }

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch04_data_types/float_config.cl");
    cl_kernel kernel = clCreateKernel(program, "float_config", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    float results[3] = {-1, -1, -1};  // not zeros, since 0 can be a right answer
    const cl_mem_flags output = CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem results_buf = clCreateBuffer(context, output, sizeof(results), results, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    const float zero = 0, smallest_normal = FLT_MIN;
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(zero), &zero));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(smallest_normal), &smallest_normal));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &results_buf));
    const size_t global_size = 1, local_size = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, results_buf, CL_BLOCKING, 0, sizeof(results), results, 0,
                                 nullptr, nullptr));
    printf("In a kernel, with floats:\n");
    printf("  1 / 0 = %g\n", results[0]);
    printf("  0 / 0 = %g\n", fabsf(results[1]));  // the sign of a NaN means nothing
    printf("  FLT_MIN / 2 = %g\n", results[2]);

    CL_CHECK(clReleaseMemObject(results_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    return report(claims_hold(config, results));
}
