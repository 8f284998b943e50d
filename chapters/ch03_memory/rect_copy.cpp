// rect_copy: fill a matrix, write a small one into it, and copy a block from one place to another.
//
// No kernel is needed to clear a buffer, to pad a matrix or to move its border.
// Try: set COPY_ROW to 2 and COPY_COLUMN to 3, so that the copy overlaps its source.

#include "ocia.h"

static const size_t ROWS = 6, COLUMNS = 10;
static const size_t TILE_ROWS = 2, TILE_COLUMNS = 3;
static const size_t WRITE_ROW = 1, WRITE_COLUMN = 2;  // where the tile's corner goes
static const size_t COPY_ROW = 3, COPY_COLUMN = 6;    // and that of its copy

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_int matrix[ROWS * COLUMNS] = {};
    cl_mem matrix_buf = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(matrix), nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    // Like memset, but the pattern may be any scalar or vector of 1, 2, 4 and so on to 128 bytes.
    const cl_int background = -1;
    CL_CHECK(clEnqueueFillBuffer(queue, matrix_buf, &background, sizeof(background), /*offset*/ 0,
                                 sizeof(matrix), 0, nullptr, nullptr));

    // Origins and the region are {bytes, rows, slices}. The two sides have rows of different
    // lengths, and so different pitches. A matrix is one slice, and needs no slice pitch.
    const cl_int tile[TILE_ROWS][TILE_COLUMNS] = {{11, 12, 13}, {21, 22, 23}};
    const size_t tile_pitch = TILE_COLUMNS * sizeof(cl_int), pitch = COLUMNS * sizeof(cl_int);
    const size_t tile_origin[3] = {0, 0, 0};
    const size_t write_origin[3] = {WRITE_COLUMN * sizeof(cl_int), WRITE_ROW, 0};
    const size_t region[3] = {TILE_COLUMNS * sizeof(cl_int), TILE_ROWS, 1};
    CL_CHECK(clEnqueueWriteBufferRect(queue, matrix_buf, CL_BLOCKING, write_origin, tile_origin,
                                      region, /*buffer*/ pitch, 0, /*host*/ tile_pitch, 0, tile, 0,
                                      nullptr, nullptr));

    // Source and target may be one buffer, if the pitches agree and the blocks do not overlap.
    const size_t copy_origin[3] = {COPY_COLUMN * sizeof(cl_int), COPY_ROW, 0};
    CL_CHECK(clEnqueueCopyBufferRect(queue, matrix_buf, matrix_buf, write_origin, copy_origin,
                                     region, /*source*/ pitch, 0, /*target*/ pitch, 0, 0, nullptr,
                                     nullptr));

    CL_CHECK(clEnqueueReadBuffer(queue, matrix_buf, CL_BLOCKING, 0, sizeof(matrix), matrix, 0,
                                 nullptr, nullptr));
    for (size_t row = 0; row < ROWS; row++) {
        for (size_t x = 0; x < COLUMNS; x++) printf("%4d", matrix[row * COLUMNS + x]);
        printf("\n");
    }

    CL_CHECK(clReleaseMemObject(matrix_buf));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    std::vector<cl_int> expected(ROWS * COLUMNS, background);
    for (size_t y = 0; y < TILE_ROWS; y++) {
        for (size_t x = 0; x < TILE_COLUMNS; x++) {
            expected[(WRITE_ROW + y) * COLUMNS + WRITE_COLUMN + x] = tile[y][x];
            expected[(COPY_ROW + y) * COLUMNS + COPY_COLUMN + x] = tile[y][x];
        }
    }
    return report(all_equal(matrix, expected.data(), ROWS * COLUMNS));
}
