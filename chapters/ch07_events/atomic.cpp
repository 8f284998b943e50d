// atomic: count work-items with a plain increment, which races, and with atomic_inc.
//
// A CPU often runs a group's items one after another and gets both counts right. A GPU runs them
// together and loses most of the plain increments. A right answer does not prove there is no race.
// Try: run `oclgrind --data-races atomic`, which finds the race on any machine.

#include "ocia.h"

constexpr size_t GROUPS = 2;

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch07_events/atomic.cl");
    cl_kernel kernel = clCreateKernel(program, "count_items", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    cl_int plain[GROUPS] = {}, atomic[GROUPS] = {};
    const cl_mem_flags output = CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem plain_buf = clCreateBuffer(context, output, sizeof(plain), plain, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem atomic_buf = clCreateBuffer(context, output, sizeof(atomic), atomic, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &plain_buf));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &atomic_buf));
    const size_t local_size = work_group_size(kernel, device, 4);
    const size_t global_size = GROUPS * local_size;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, plain_buf, CL_BLOCKING, 0, sizeof(plain), plain, 0, nullptr,
                                 nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, atomic_buf, CL_BLOCKING, 0, sizeof(atomic), atomic, 0,
                                 nullptr, nullptr));

    printf("%zu work-items in groups of %zu\n", global_size, local_size);
    for (size_t group = 0; group < GROUPS; group++) {
        printf("group %zu: plain %d, atomic %d\n", group, plain[group], atomic[group]);
    }

    CL_CHECK(clReleaseMemObject(atomic_buf));
    CL_CHECK(clReleaseMemObject(plain_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    // The result of a race is undefined, so only the atomic counts can be checked.
    const std::vector<cl_int> expected(GROUPS, cl_int(local_size));
    return report(all_equal(atomic, expected.data(), GROUPS));
}
