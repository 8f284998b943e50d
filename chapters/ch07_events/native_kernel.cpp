// native_kernel: put a host function into a queue, as a command that works on a buffer.
//
// It takes its turn among the other commands and has an event like theirs, so the host does not
// have to wait, map the buffer and call the function itself. Few devices but CPUs can do this.
// Try: set arguments.count to 0 right after the enqueue. The runtime has its own copy by then.

#include <algorithm>

#include "ocia.h"

struct Arguments {
    void* values;  // the host puts a cl_mem here, and the function finds a pointer
    size_t count;
};

// May run on any thread.
static void CL_CALLBACK sort_values(void* block) {
    const Arguments* arguments = static_cast<const Arguments*>(block);
    cl_int* values = static_cast<cl_int*>(arguments->values);
    std::sort(values, values + arguments->count);
}

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_device_id device = create_device();
    cl_device_exec_capabilities kinds = 0;
    CL_CHECK(
        clGetDeviceInfo(device, CL_DEVICE_EXECUTION_CAPABILITIES, sizeof(kinds), &kinds, nullptr));
    if (!(kinds & CL_EXEC_NATIVE_KERNEL)) skip("the device runs no native kernels");

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    const size_t count = 8;
    const cl_int unsorted[count] = {5, -2, 8, 1, 13, 0, 3, -7};
    cl_mem values_buf = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(unsorted), nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    CL_CHECK(clEnqueueWriteBuffer(queue, values_buf, CL_NON_BLOCKING, 0, sizeof(unsorted), unsorted,
                                  0, nullptr, nullptr));

    // The runtime copies the block of arguments. Two lists tell it which buffers the block names,
    // and where in the block, so that it can put their addresses in those places.
    Arguments arguments = {values_buf, count};
    const void* place = &arguments.values;
    CL_CHECK(clEnqueueNativeKernel(queue, sort_values, &arguments, sizeof(arguments), 1,
                                   &values_buf, &place, 0, nullptr, nullptr));

    cl_int sorted[count] = {};
    CL_CHECK(clEnqueueReadBuffer(queue, values_buf, CL_BLOCKING, 0, sizeof(sorted), sorted, 0,
                                 nullptr, nullptr));
    printf("sorted:");
    for (const cl_int value : sorted) printf(" %d", value);
    printf("\n");

    CL_CHECK(clReleaseMemObject(values_buf));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    const cl_int expected[count] = {-7, -2, 0, 1, 3, 5, 8, 13};
    return report(all_equal(sorted, expected, count));
}
