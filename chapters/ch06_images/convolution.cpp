// convolution: find edges, sharpen or blur with a weighted sum of each pixel's neighbours.
//
// The sampler is an object made by the host, and the weights are data in constant memory, so one
// kernel serves every filter.
// Try: swap the Sobel filter's rows and columns, so that it finds horizontal edges.

#include <math.h>

#include <algorithm>

#include "ocia.h"
#include "ocia_files.h"
#include "ocia_png.h"

struct Filter {
    cl_int radius;
    std::vector<float> weights;  // a square of 2 * radius + 1 a side, row after row
};

static Filter make_filter(const std::string& name) {
    if (name == "sobel") return {1, {-1, 0, 1, -2, 0, 2, -1, 0, 1}};
    if (name == "sharpen") return {1, {0, -1, 0, -1, 5, -1, 0, -1, 0}};

    // A row of Pascal's triangle is close to a bell curve. The 49 weights add up to 1.
    const float bell[7] = {1, 6, 15, 20, 15, 6, 1};
    Filter blur = {3, {}};
    for (float down : bell) {
        for (float across : bell) blur.weights.push_back(down * across / (64 * 64));
    }
    return blur;
}

// convolution.cl explains the treatment of alpha.
static cl_ushort weighted_sum(const Picture& source, const Filter& filter, int x, int y,
                              int channel) {
    const cl_ushort* centre = pixel_at(source, x, y);
    const float* weight = filter.weights.data();
    double sum = 0;
    for (int dy = -filter.radius; dy <= filter.radius; dy++) {
        for (int dx = -filter.radius; dx <= filter.radius; dx++) {
            const cl_ushort* neighbour = pixel_at(source, x + dx, y + dy);
            const double share = neighbour[3] >= centre[3] ? 1 : double(neighbour[3]) / centre[3];
            sum += *weight++ * (share * neighbour[channel] + (1 - share) * centre[channel]);
        }
    }
    return cl_ushort(std::clamp<long>(lround(sum), 0, FULL_VALUE));
}

static Picture convolve_on_host(const Picture& source, const Filter& filter) {
    Picture result = source;
    cl_ushort* pixel = result.rgba.data();
    for (int y = 0; y < int(source.height); y++) {
        for (int x = 0; x < int(source.width); x++) {
            for (int c = 0; c < 3; c++) pixel[c] = weighted_sum(source, filter, x, y, c);
            pixel += 4;
        }
    }
    return result;
}

int main(int argc, char** argv) {
    std::string filter_name = "sobel", input, output;
    parse_args(argc, argv,
               {choice_option("--filter", &filter_name, "sobel|sharpen|blur", "the weights"),
                text_option("--input", &input, "FILE", "a PNG to use in place of the test card"),
                text_option("--output", &output, "FILE", "where to save the result as a PNG")});
    if (!output.empty()) require_writable(output);

    cl_device_id device = create_device();
    const PictureLimits limits = image_limits(device);
    Picture source = input.empty() ? test_card(150, 100) : read_png(input, limits);
    Picture result = blank_picture(source.width, source.height, source.format);
    Filter filter = make_filter(filter_name);

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch06_images/convolution.cl");
    cl_kernel kernel = clCreateKernel(program, "convolution", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    const cl_image_format format = {CL_RGBA, CL_UNORM_INT16};
    cl_image_desc shape = {};
    shape.image_type = CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = source.width;
    shape.image_height = source.height;
    cl_mem source_image = clCreateImage(context, CL_MEM_READ_ONLY, &format, &shape, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateImage");
    cl_mem result_image = clCreateImage(context, CL_MEM_WRITE_ONLY, &format, &shape, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateImage");
    cl_sampler sampler = clCreateSampler(context, /*normalized coordinates*/ CL_FALSE,
                                         CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, &err);
    CL_CHECK_ERR(err, "clCreateSampler");

    // An ordinary buffer. It is the kernel's parameter that puts it in constant memory.
    const size_t weight_bytes = filter.weights.size() * sizeof(float);
    cl_mem weights_buf = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                        weight_bytes, filter.weights.data(), &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &source_image));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &result_image));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_sampler), &sampler));
    CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_mem), &weights_buf));
    CL_CHECK(clSetKernelArg(kernel, 4, sizeof(cl_int), &filter.radius));

    const size_t origin[3] = {0, 0, 0}, region[3] = {source.width, source.height, 1};
    CL_CHECK(clEnqueueWriteImage(queue, source_image, CL_NON_BLOCKING, origin, region, 0, 0,
                                 source.rgba.data(), 0, nullptr, nullptr));

    // A work-group is a piece of one row, and each row is rounded up to whole groups.
    const size_t local_size[2] = {work_group_size(kernel, device, 64), 1};
    const size_t global_size[2] = {round_up(source.width, local_size[0]), source.height};
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, global_size, local_size, 0, nullptr,
                                    nullptr));
    CL_CHECK(clEnqueueReadImage(queue, result_image, CL_BLOCKING, origin, region, 0, 0,
                                result.rgba.data(), 0, nullptr, nullptr));
    printf("%zux%zu pixels, %s filter of %zu weights\n", source.width, source.height,
           filter_name.c_str(), filter.weights.size());

    CL_CHECK(clReleaseMemObject(weights_buf));
    CL_CHECK(clReleaseSampler(sampler));
    CL_CHECK(clReleaseMemObject(result_image));
    CL_CHECK(clReleaseMemObject(source_image));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    // The float sum is off by a fraction of one 16-bit step, which can tip the rounding.
    const bool passed = same_picture(result, convolve_on_host(source, filter), 1);
    if (passed && !output.empty()) write_png(output, result);
    return report(passed);
}
