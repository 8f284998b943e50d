// interp: enlarge a picture, with the sampler repeating pixels or blending between them.
//
// The result has more pixels than the source, so most of them lie between source pixels. A linear
// sampler fills those in by itself, and on a GPU the texture hardware does it.
// Try: interp --scale 8 --output a.png, then add --filter linear and compare the two pictures.

#include <float.h>
#include <math.h>

#include <algorithm>

#include "ocia.h"
#include "ocia_files.h"
#include "ocia_png.h"

// It is the enlarged picture that has to fit the device.
static Picture load_source(const std::string& path, cl_device_id device, size_t scale) {
    PictureLimits limits = image_limits(device);
    limits.width /= scale;
    limits.height /= scale;
    limits.pixels /= scale * scale;
    limits.name += " at --scale " + std::to_string(scale);
    if (!path.empty()) return read_png(path, limits);

    Picture card = test_card(44, 16);
    require_within(limits, "the test card", card.width, card.height);
    return card;
}

// What a linear sampler computes: the four pixels whose centres surround (x, y), by nearness.
static cl_ushort blend(const Picture& source, double x, double y, int channel) {
    const int left = int(floor(x - 0.5)), top = int(floor(y - 0.5));
    const double across = x - 0.5 - left, down = y - 0.5 - top;
    const double upper = pixel_at(source, left, top)[channel] * (1 - across) +
                         pixel_at(source, left + 1, top)[channel] * across;
    const double lower = pixel_at(source, left, top + 1)[channel] * (1 - across) +
                         pixel_at(source, left + 1, top + 1)[channel] * across;
    return cl_ushort(lround(upper * (1 - down) + lower * down));
}

static Picture enlarge_on_host(const Picture& source, int scale, bool linear) {
    Picture result = blank_picture(source.width * scale, source.height * scale);
    cl_ushort* value = result.rgba.data();
    for (int y = 0; y < int(result.height); y++) {
        for (int x = 0; x < int(result.width); x++) {
            for (int channel = 0; channel < 4; channel++) {
                *value++ = linear ? blend(source, (x + 0.5) / scale, (y + 0.5) / scale, channel)
                                  : pixel_at(source, x / scale, y / scale)[channel];
            }
        }
    }
    return result;
}

// Texture hardware keeps only 8 fractional bits of a blending weight, and the kernel's division is
// up to 2.5 ulp off. Both errors occur along x and along y.
static int linear_tolerance(const Picture& source) {
    const double largest_coordinate = double(std::max(source.width, source.height));
    const double weight_error = 1.0 / 256 + 2.5 * FLT_EPSILON * largest_coordinate;
    return int(ceil(2 * weight_error * FULL_VALUE));
}

int main(int argc, char** argv) {
    size_t scale = 3;
    std::string filter = "nearest", input, output;
    parse_args(argc, argv,
               {count_option("--scale", &scale, "how many times wider and higher", 1, 10000),
                choice_option("--filter", &filter, "nearest|linear", "repeat pixels or blend them"),
                text_option("--input", &input, "FILE", "a PNG to use in place of the test card"),
                text_option("--output", &output, "FILE", "where to save the result as a PNG")});
    if (!output.empty()) require_writable(output);

    cl_device_id device = create_device();
    Picture source = load_source(input, device, scale);
    Picture result = blank_picture(source.width * scale, source.height * scale, source.format);

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");

    // Given at build time, the scale is a constant, and dividing by a constant is cheap.
    const std::string options = "-DSCALE=" + std::to_string(scale);
    cl_program program = build_program(context, device, "ch06_images/interp.cl", options.c_str());
    cl_kernel kernel = clCreateKernel(program, filter.c_str(), &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    // UNORM: stored as 0..65535, seen by the kernel as 0.0..1.0. Only floats can be blended.
    const cl_image_format format = {CL_RGBA, CL_UNORM_INT16};
    cl_image_desc shape = {};
    shape.image_type = CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = source.width;
    shape.image_height = source.height;
    cl_mem source_image = clCreateImage(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &format,
                                        &shape, source.rgba.data(), &err);
    CL_CHECK_ERR(err, "clCreateImage");
    shape.image_width = result.width;
    shape.image_height = result.height;
    cl_mem result_image = clCreateImage(context, CL_MEM_WRITE_ONLY, &format, &shape, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateImage");

    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &source_image));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &result_image));

    // A work-group is a piece of one row, and each row is rounded up to whole groups.
    const size_t local_size[2] = {work_group_size(kernel, device, 64), 1};
    const size_t global_size[2] = {round_up(result.width, local_size[0]), result.height};
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global_size, local_size, 0, nullptr,
                                    nullptr));
    const size_t origin[3] = {0, 0, 0}, region[3] = {result.width, result.height, 1};
    CL_CHECK(clEnqueueReadImage(queue, result_image, CL_BLOCKING, origin, region, 0, 0,
                                result.rgba.data(), 0, nullptr, nullptr));
    printf("%zux%zu enlarged to %zux%zu, %s filter\n", source.width, source.height, result.width,
           result.height, filter.c_str());

    CL_CHECK(clReleaseMemObject(result_image));
    CL_CHECK(clReleaseMemObject(source_image));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    const bool linear = filter == "linear";
    const Picture expected = enlarge_on_host(source, int(scale), linear);
    const bool passed = same_picture(result, expected, linear ? linear_tolerance(source) : 0);
    if (passed && !output.empty()) write_png(output, result);
    return report(passed);
}
