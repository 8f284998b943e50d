// svm_commands: fill, copy, migrate and free shared memory from the queue, with no mapping.
//
// These are memset, memcpy and free as commands. They take their turn in the queue, so the host
// enqueues them all and waits once. Pointers take the place of buffers and offsets.
// Try: copy from `padded + 1` to `padded`. As with memcpy, the two may not overlap.

#define CL_TARGET_OPENCL_VERSION 210
#include "ocia.h"

static const size_t COUNT = 6, MARGIN = 2, PADDED_COUNT = MARGIN + COUNT + MARGIN;

static bool has_svm(cl_device_id device) {
    if (device_version(device) < 200) return false;
    cl_device_svm_capabilities bits = 0;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, sizeof(bits), &bits, nullptr));
    return bits & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
}

static cl_int* allocate_ints(cl_context context, size_t count) {
    void* memory = clSVMAlloc(context, CL_MEM_READ_WRITE, count * sizeof(cl_int), 0);
    if (!memory) fail("clSVMAlloc could not allocate %zu ints", count);
    return static_cast<cl_int*>(memory);
}

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_device_id device = create_device();
    if (!has_svm(device)) skip("the device has no shared virtual memory");

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueueWithProperties");
    cl_int* values = allocate_ints(context, COUNT);
    cl_int* padded = allocate_ints(context, PADDED_COUNT);

    // Either side of a copy may be ordinary host memory.
    const cl_int input[COUNT] = {1, 2, 3, 4, 5, 6};
    cl_int output[PADDED_COUNT] = {};
    CL_CHECK(clEnqueueSVMMemcpy(queue, CL_NON_BLOCKING, values, input, sizeof(input), 0, nullptr,
                                nullptr));

    // From OpenCL 2.1: bring allocations to the queue's device before it needs them. Without a
    // list of sizes, the whole of each moves.
    if (device_version(device) >= 210) {
        const void* to_move[1] = {values};
        CL_CHECK(clEnqueueSVMMigrateMem(queue, 1, to_move, /*sizes*/ nullptr, /*flags*/ 0, 0,
                                        nullptr, nullptr));
    }

    const cl_int margin = -1;
    CL_CHECK(clEnqueueSVMMemFill(queue, padded, &margin, sizeof(margin), sizeof(output), 0, nullptr,
                                 nullptr));
    CL_CHECK(clEnqueueSVMMemcpy(queue, CL_NON_BLOCKING, padded + MARGIN, values, sizeof(input), 0,
                                nullptr, nullptr));
    CL_CHECK(clEnqueueSVMMemcpy(queue, CL_NON_BLOCKING, output, padded, sizeof(output), 0, nullptr,
                                nullptr));

    // clSVMFree would take the memory from under the copies. This waits its turn.
    void* to_free[2] = {values, padded};
    cl_event freed;
    CL_CHECK(clEnqueueSVMFree(queue, 2, to_free, /*our own function*/ nullptr, nullptr, 0, nullptr,
                              &freed));
    CL_CHECK(clWaitForEvents(1, &freed));
    printf("padded:");
    for (const cl_int value : output) printf(" %d", value);
    printf("\n");

    CL_CHECK(clReleaseEvent(freed));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    const cl_int expected[PADDED_COUNT] = {-1, -1, 1, 2, 3, 4, 5, 6, -1, -1};
    return report(all_equal(output, expected, PADDED_COUNT));
}
