// set_index: each work-item writes its index, and the host asks its objects about themselves.
//
// Every kind of OpenCL object has a clGet...Info call, and they all work alike.
// Try: add `#warning hello` to set_index.cl. A build that succeeds has a log too.

#include "ocia.h"

static const size_t SIZE = 32;

static void print_platform_of(cl_device_id device) {
    cl_platform_id platform = nullptr;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(platform), &platform, nullptr));
    printf("platform: %s\n", platform_string(platform, CL_PLATFORM_NAME).c_str());
    printf("version: %s\n", platform_string(platform, CL_PLATFORM_VERSION).c_str());
    printf("extensions: %s\n", platform_string(platform, CL_PLATFORM_EXTENSIONS).c_str());
}

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch01_first_programs/set_index.cl");
    cl_kernel kernel = clCreateKernel(program, "set_index", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    print_platform_of(device);
    const std::string log = build_log(program, device);
    const bool log_is_blank = log.find_first_not_of(" \r\n") == std::string::npos;
    printf("build log: %s\n", log_is_blank ? "(empty)" : log.c_str());

    // ALLOC_HOST_PTR asks for memory that the host can reach, which suits a result.
    cl_int indices[SIZE];
    cl_mem indices_buf = clCreateBuffer(context, CL_MEM_WRITE_ONLY | CL_MEM_ALLOC_HOST_PTR,
                                        sizeof(indices), nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    size_t bytes = 0;
    CL_CHECK(clGetMemObjectInfo(indices_buf, CL_MEM_SIZE, sizeof(bytes), &bytes, nullptr));
    printf("buffer size: %zu bytes\n", bytes);

    // A new buffer may hold anything. After this fill, an element that no work-item wrote shows.
    const cl_int not_written = -1;
    CL_CHECK(clEnqueueFillBuffer(queue, indices_buf, &not_written, sizeof(not_written), 0,
                                 sizeof(indices), 0, nullptr, nullptr));

    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &indices_buf));
    const size_t local_size = work_group_size(kernel, device, SIZE);
    CL_CHECK(
        clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &SIZE, &local_size, 0, nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, indices_buf, CL_BLOCKING, 0, sizeof(indices), indices, 0,
                                 nullptr, nullptr));
    printf("indices =");
    for (const cl_int index : indices) printf(" %d", index);
    printf("\n");

    CL_CHECK(clReleaseMemObject(indices_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    cl_int expected[SIZE];
    for (size_t i = 0; i < SIZE; i++) expected[i] = cl_int(i);
    return report(expect(bytes == sizeof(indices), "expected %zu bytes", sizeof(indices)) &&
                  all_equal(indices, expected, SIZE));
}
