// id_check: show the global and local IDs of every work-item in a 2D range with an offset.
//
// In the output, 45.10 is the work-item with global ID (4, 5) and local ID (1, 0).
// Try: change GROUP to 2x2, then to 4x2, which does not divide the range.

#include "ocia.h"

constexpr size_t WIDTH = 6, HEIGHT = 4;
constexpr size_t RANGE[2] = {WIDTH, HEIGHT};
constexpr size_t GROUP[2] = {3, 2};
constexpr size_t OFFSET[2] = {3, 5};

// There is a limit on a group's total size, and another on each of its sides.
static bool group_fits(cl_kernel kernel, cl_device_id device) {
    size_t total_limit = 0;
    CL_CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE,
                                      sizeof(total_limit), &total_limit, nullptr));
    size_t bytes = 0;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, 0, nullptr, &bytes));
    std::vector<size_t> limits(bytes / sizeof(size_t));
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, bytes, limits.data(), nullptr));
    return GROUP[0] * GROUP[1] <= total_limit && GROUP[0] <= limits[0] && GROUP[1] <= limits[1];
}

static double expected_id(size_t column, size_t row) {
    const size_t global_x = OFFSET[0] + column, global_y = OFFSET[1] + row;
    const size_t local_x = column % GROUP[0], local_y = row % GROUP[1];
    return double(1000 * global_x + 100 * global_y + 10 * local_x + local_y) / 100;
}

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch05_builtins/id_check.cl");
    cl_kernel kernel = clCreateKernel(program, "id_check", &err);
    CL_CHECK_ERR(err, "clCreateKernel");
    if (!group_fits(kernel, device)) {
        skip("the device cannot run work-groups of %zux%zu items", GROUP[0], GROUP[1]);
    }

    float ids[WIDTH * HEIGHT] = {};
    const cl_mem_flags output = CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem ids_buf = clCreateBuffer(context, output, sizeof(ids), ids, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &ids_buf));
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 2, OFFSET, RANGE, GROUP, 0, nullptr, nullptr));
    CL_CHECK(
        clEnqueueReadBuffer(queue, ids_buf, CL_BLOCKING, 0, sizeof(ids), ids, 0, nullptr, nullptr));

    double expected[WIDTH * HEIGHT];
    for (size_t row = 0; row < HEIGHT; row++) {
        for (size_t column = 0; column < WIDTH; column++) {
            printf("%.2f%c", ids[row * WIDTH + column], column + 1 < WIDTH ? ' ' : '\n');
            expected[row * WIDTH + column] = expected_id(column, row);
        }
    }

    CL_CHECK(clReleaseMemObject(ids_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    // Floats near 88 are 8e-6 apart and the sum rounds twice. A wrong ID is off by 0.01 or more.
    return report(all_close(ids, expected, WIDTH * HEIGHT, 0, 2e-5));
}
