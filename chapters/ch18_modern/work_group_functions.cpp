// work_group_functions: filter an array with the built-in scan, sum and broadcast of a work-group.
//
// Each of the three calls stands for local memory, barriers and a loop like that of chapter 10.
// Try: use the inclusive scan, and work out what else has to change.

#define CL_TARGET_OPENCL_VERSION 300
#include <algorithm>

#include "ocia.h"

// OpenCL 2 required the feature. OpenCL 3.0 made it optional, and added the query.
static bool has_work_group_functions(cl_device_id device) {
    const int version = device_version(device);
    if (version < 300) return version >= 200;
    cl_bool answer = CL_FALSE;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT,
                             sizeof(answer), &answer, nullptr));
    return answer;
}

int main(int argc, char** argv) {
    size_t size = 100000, seed = 1;
    parse_args(argc, argv, {count_option("--size", &size, "values"), seed_option(&seed)});

    cl_device_id device = create_device();
    if (!has_work_group_functions(device)) skip("the device has no work-group functions");
    require_memory(device, 2, size, sizeof(cl_uint));

    std::vector<cl_uint> values = random_uints(size, seed), expected;
    for (const cl_uint value : values) {
        if (value % 2 == 1) expected.push_back(value);
    }

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueueWithProperties");
    cl_program program = build_program(context, device, "ch18_modern/work_group_functions.cl",
                                       modern_language_option(device));
    cl_kernel kernel = clCreateKernel(program, "keep_odd", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    const size_t bytes = size * sizeof(cl_uint);
    const cl_mem_flags copied = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    cl_uint kept_count = 0;
    cl_mem value_buf = clCreateBuffer(context, copied, bytes, values.data(), &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem kept_buf = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem count_buf = clCreateBuffer(context, copied, sizeof(kept_count), &kept_count, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    const cl_uint count = cl_uint(size);
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &value_buf));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(count), &count));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &kept_buf));
    CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_mem), &count_buf));
    const size_t local_size = work_group_size(kernel, device, 64);
    const size_t global_size = round_up(size, local_size);
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));

    std::vector<cl_uint> kept(size);
    CL_CHECK(clEnqueueReadBuffer(queue, count_buf, CL_BLOCKING, 0, sizeof(kept_count), &kept_count,
                                 0, nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, kept_buf, CL_BLOCKING, 0, bytes, kept.data(), 0, nullptr,
                                 nullptr));
    printf("%u of %zu values are odd\n", kept_count, size);

    CL_CHECK(clReleaseMemObject(count_buf));
    CL_CHECK(clReleaseMemObject(kept_buf));
    CL_CHECK(clReleaseMemObject(value_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    // The groups claim their room in any order, so both lists are sorted before they are compared.
    kept.resize(expected.size());
    std::sort(kept.begin(), kept.end());
    std::sort(expected.begin(), expected.end());
    return report(expect(kept_count == expected.size(), "expected %zu values", expected.size()) &&
                  all_equal(kept.data(), expected.data(), expected.size()));
}
