// polar_rect: turn four points from polar into rectangular coordinates with one sincos call.
//
// A device's sine need not match the host's to the last bit. The specification bounds the error.
// Try: use native_sin and native_cos, which have no bound, and see whether the check still passes.

#include <float.h>
#include <math.h>

#include "ocia.h"

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch05_builtins/polar_rect.cl");
    cl_kernel kernel = clCreateKernel(program, "polar_rect", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    float x[4] = {}, y[4] = {};
    const cl_mem_flags output = CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem x_buf = clCreateBuffer(context, output, sizeof(x), x, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem y_buf = clCreateBuffer(context, output, sizeof(y), y, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    const float pi = 3.14159265f;
    const cl_float4 radii = {{2, 1, 3, 4}};
    const cl_float4 angles = {{3 * pi / 8, 3 * pi / 4, 4 * pi / 3, 11 * pi / 6}};
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(radii), &radii));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(angles), &angles));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &x_buf));
    CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_mem), &y_buf));
    const size_t global_size = 1, local_size = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, x_buf, CL_BLOCKING, 0, sizeof(x), x, 0, nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, y_buf, CL_BLOCKING, 0, sizeof(y), y, 0, nullptr, nullptr));

    double expected_x[4], expected_y[4];
    for (int i = 0; i < 4; i++) {
        const double radius = radii.s[i], angle = angles.s[i];
        expected_x[i] = radius * cos(angle);
        expected_y[i] = radius * sin(angle);
        printf("radius %g, angle %.3f: (%.3f, %.3f)\n", radius, angle, x[i], y[i]);
    }

    CL_CHECK(clReleaseMemObject(y_buf));
    CL_CHECK(clReleaseMemObject(x_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    // sincos may be off by 4 units in the last place, and the product by half a unit more.
    const double tolerance = 4.5 * FLT_EPSILON;
    return report(all_close(x, expected_x, 4, tolerance) && all_close(y, expected_y, 4, tolerance));
}
