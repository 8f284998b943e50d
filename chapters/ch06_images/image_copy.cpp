// image_copy: fill, copy and map images, and move their pixels to and from a buffer.
//
// A tile goes from a buffer into an image, on into a larger one, and back to the buffer with a
// frame around it. Origins and regions count pixels here, where those of buffers count bytes.
// Try: compare the row pitch on several runtimes. Some pad their rows.

#include <string.h>

#include "ocia.h"

static const size_t WIDTH = 7, HEIGHT = 5;
static const size_t TILE_WIDTH = 3, TILE_HEIGHT = 2, TILE_X = 2, TILE_Y = 1;
static const size_t CHANNELS = 4;  // of a byte each

static cl_mem create_image(cl_context context, size_t width, size_t height) {
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    cl_image_desc shape = {};
    shape.image_type = CL_MEM_OBJECT_IMAGE2D;
    shape.image_width = width;
    shape.image_height = height;
    cl_int err;
    cl_mem image = clCreateImage(context, CL_MEM_READ_WRITE, &format, &shape, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateImage");
    return image;
}

// What the image takes up in a buffer, where its rows follow each other without padding.
static size_t packed_bytes(cl_mem image) {
    size_t width = 0, height = 0, pixel = 0;
    CL_CHECK(clGetImageInfo(image, CL_IMAGE_WIDTH, sizeof(width), &width, nullptr));
    CL_CHECK(clGetImageInfo(image, CL_IMAGE_HEIGHT, sizeof(height), &height, nullptr));
    CL_CHECK(clGetImageInfo(image, CL_IMAGE_ELEMENT_SIZE, sizeof(pixel), &pixel, nullptr));
    return width * height * pixel;
}

static std::vector<cl_uchar> paste_on_host(const std::vector<cl_uchar>& tile,
                                           const cl_uint* background) {
    std::vector<cl_uchar> pixels(WIDTH * HEIGHT * CHANNELS);
    for (size_t i = 0; i < pixels.size(); i++) pixels[i] = cl_uchar(background[i % CHANNELS]);
    for (size_t y = 0; y < TILE_HEIGHT; y++) {
        memcpy(&pixels[((TILE_Y + y) * WIDTH + TILE_X) * CHANNELS],
               &tile[y * TILE_WIDTH * CHANNELS], TILE_WIDTH * CHANNELS);
    }
    return pixels;
}

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_device_id device = create_device();
    cl_bool has_images = CL_FALSE;
    CL_CHECK(
        clGetDeviceInfo(device, CL_DEVICE_IMAGE_SUPPORT, sizeof(has_images), &has_images, nullptr));
    if (!has_images) skip("the device has no image support");

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_mem tile = create_image(context, TILE_WIDTH, TILE_HEIGHT);
    cl_mem canvas = create_image(context, WIDTH, HEIGHT);
    const size_t bytes = packed_bytes(canvas);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    std::vector<cl_uchar> tile_pixels(TILE_WIDTH * TILE_HEIGHT * CHANNELS);
    for (size_t i = 0; i < tile_pixels.size(); i++) tile_pixels[i] = cl_uchar(100 + i);
    CL_CHECK(clEnqueueWriteBuffer(queue, buffer, CL_BLOCKING, 0, tile_pixels.size(),
                                  tile_pixels.data(), 0, nullptr, nullptr));
    const size_t corner[3] = {0, 0, 0}, tile_place[3] = {TILE_X, TILE_Y, 0};
    const size_t whole_tile[3] = {TILE_WIDTH, TILE_HEIGHT, 1}, whole_canvas[3] = {WIDTH, HEIGHT, 1};
    CL_CHECK(clEnqueueCopyBufferToImage(queue, buffer, tile, /*offset*/ 0, corner, whole_tile, 0,
                                        nullptr, nullptr));

    // The colour is what a kernel would write: four uints for this format, floats for CL_UNORM.
    const cl_uint background[4] = {1, 2, 3, 4};
    CL_CHECK(
        clEnqueueFillImage(queue, canvas, background, corner, whole_canvas, 0, nullptr, nullptr));
    // A copy converts nothing, so the two formats have to be the same.
    CL_CHECK(clEnqueueCopyImage(queue, tile, canvas, corner, tile_place, whole_tile, 0, nullptr,
                                nullptr));

    // One way to the host: through a buffer.
    std::vector<cl_uchar> copied(bytes);
    CL_CHECK(clEnqueueCopyImageToBuffer(queue, canvas, buffer, corner, whole_canvas, /*offset*/ 0,
                                        0, nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, buffer, CL_BLOCKING, 0, bytes, copied.data(), 0, nullptr,
                                 nullptr));

    // Another: a mapping. The runtime chooses the distance between its rows, and reports it.
    size_t row_pitch = 0;
    void* mapping = clEnqueueMapImage(queue, canvas, CL_BLOCKING, CL_MAP_READ, corner, whole_canvas,
                                      &row_pitch, nullptr, 0, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clEnqueueMapImage");
    printf("%zu bytes packed; the red channel, mapped with a row pitch of %zu\n", bytes, row_pitch);
    std::vector<cl_uchar> mapped;
    for (size_t y = 0; y < HEIGHT; y++) {
        const cl_uchar* row = static_cast<const cl_uchar*>(mapping) + y * row_pitch;
        mapped.insert(mapped.end(), row, row + WIDTH * CHANNELS);
        for (size_t x = 0; x < WIDTH; x++) printf("%4d", row[x * CHANNELS]);
        printf("\n");
    }
    CL_CHECK(clEnqueueUnmapMemObject(queue, canvas, mapping, 0, nullptr, nullptr));
    CL_CHECK(clFinish(queue));

    CL_CHECK(clReleaseMemObject(buffer));
    CL_CHECK(clReleaseMemObject(canvas));
    CL_CHECK(clReleaseMemObject(tile));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    const std::vector<cl_uchar> expected = paste_on_host(tile_pixels, background);
    return report(expect(bytes == expected.size(), "expected %zu bytes", expected.size()) &&
                  all_equal(copied.data(), expected.data(), bytes) &&
                  all_equal(mapped.data(), expected.data(), bytes));
}
