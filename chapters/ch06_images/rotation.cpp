// rotation: turn a picture about its centre, with a 2D range over plain buffers.
//
// Without an image object, indexing and the border are the kernel's job. It works in whole numbers:
// with floats, a point on the line between two pixels falls to either side, depending on whether
// the device fuses a multiplication with an addition.
// Try: make ONE 8, and see what a coarse sine and cosine do to the picture.

#include <math.h>

#include <algorithm>

#include "ocia.h"
#include "ocia_files.h"
#include "ocia_png.h"

// Fixed point: this whole number stands for 1.
static const cl_long ONE = 1 << 30;
static const double PI = 3.14159265358979323846;

// rotation.cl explains the arithmetic.
static Picture rotate_on_host(const Picture& source, cl_long sine, cl_long cosine) {
    const cl_long width = cl_long(source.width), height = cl_long(source.height);
    Picture result = blank_picture(source.width, source.height);
    for (cl_long y = 0; y < height; y++) {
        for (cl_long x = 0; x < width; x++) {
            const cl_long dx = 2 * x + 1 - width, dy = 2 * y + 1 - height;
            const cl_long from_x = cosine * dx - sine * dy + width * ONE;
            const cl_long from_y = sine * dx + cosine * dy + height * ONE;
            const cl_long column = from_x / (2 * ONE), row = from_y / (2 * ONE);
            if (from_x < 0 || from_y < 0 || column >= width || row >= height) continue;
            std::copy_n(pixel_at(source, column, row), 4, &result.rgba[4 * (y * width + x)]);
        }
    }
    return result;
}

int main(int argc, char** argv) {
    double angle = 30;
    std::string input, output;
    parse_args(argc, argv,
               {number_option("--angle", &angle, "degrees anticlockwise", -360, 360),
                text_option("--input", &input, "FILE", "a PNG to use in place of the test card"),
                text_option("--output", &output, "FILE", "where to save the result as a PNG")});
    if (!output.empty()) require_writable(output);

    cl_device_id device = create_device();
    Picture source = input.empty() ? test_card(150, 100) : read_png(input, buffer_limits(device));
    Picture result = blank_picture(source.width, source.height, source.format);

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    const std::string options = "-DONE=" + std::to_string(ONE);
    cl_program program = build_program(context, device, "ch06_images/rotation.cl", options.c_str());
    cl_kernel kernel = clCreateKernel(program, "rotation", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    const size_t bytes = source.width * source.height * PIXEL_BYTES;
    cl_mem source_buf = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes,
                                       source.rgba.data(), &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem result_buf = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    // Every pixel needs the same sine and cosine, so the host works them out once.
    const cl_long sine = llround(sin(angle * PI / 180) * ONE);
    const cl_long cosine = llround(cos(angle * PI / 180) * ONE);
    const cl_int width = cl_int(source.width), height = cl_int(source.height);
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &source_buf));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &result_buf));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(width), &width));
    CL_CHECK(clSetKernelArg(kernel, 3, sizeof(height), &height));
    CL_CHECK(clSetKernelArg(kernel, 4, sizeof(sine), &sine));
    CL_CHECK(clSetKernelArg(kernel, 5, sizeof(cosine), &cosine));

    // A work-group is a piece of one row, and each row is rounded up to whole groups.
    const size_t local_size[2] = {work_group_size(kernel, device, 64), 1};
    const size_t global_size[2] = {round_up(source.width, local_size[0]), source.height};
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global_size, local_size, 0, nullptr,
                                    nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, result_buf, CL_BLOCKING, 0, bytes, result.rgba.data(), 0,
                                 nullptr, nullptr));
    printf("%dx%d pixels turned by %g degrees\n", width, height, angle);

    CL_CHECK(clReleaseMemObject(result_buf));
    CL_CHECK(clReleaseMemObject(source_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    const bool passed = same_picture(result, rotate_on_host(source, sine, cosine));
    if (passed && !output.empty()) write_png(output, result);
    return report(passed);
}
