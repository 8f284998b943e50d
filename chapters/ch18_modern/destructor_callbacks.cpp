// destructor_callbacks: learn when a buffer and a context are really gone, and clean up then.
//
// The last release only gives up our claim, and a command may still be using the object. So the
// array behind a CL_MEM_USE_HOST_PTR buffer is freed by a callback, not after the release.
// Try: remove clReleaseMemObject. The buffer then keeps the context alive as well.

#define CL_TARGET_OPENCL_VERSION 300
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "ocia.h"

static const size_t COUNT = 1024;

enum Step { GATE_OPENED, BUFFER_GONE, CONTEXT_GONE };

// The callbacks may run inside a release, or later on a thread of the runtime.
struct Shared {
    cl_uint* array = nullptr;
    std::mutex mutex;
    std::condition_variable changed;
    std::vector<Step> steps;
};

static void record(Shared* shared, Step step, const char* message) {
    const std::lock_guard<std::mutex> lock(shared->mutex);
    printf("%s\n", message);
    shared->steps.push_back(step);
    shared->changed.notify_one();  // under the lock, or main() could destroy `shared` first
}

// Both get a handle that is no longer valid. It serves only to tell objects apart.
static void CL_CALLBACK on_buffer_gone(cl_mem, void* user_data) {
    Shared* shared = static_cast<Shared*>(user_data);
    delete[] shared->array;
    record(shared, BUFFER_GONE, "callback: the buffer is gone, and its array freed");
}

static void CL_CALLBACK on_context_gone(cl_context, void* user_data) {
    record(static_cast<Shared*>(user_data), CONTEXT_GONE, "callback: the context is gone");
}

static void wait_for_callbacks(Shared* shared) {
    std::unique_lock<std::mutex> lock(shared->mutex);
    const auto all_done = [shared] { return shared->steps.size() == 3; };
    if (!shared->changed.wait_for(lock, std::chrono::seconds(10), all_done)) {
        fail("everything is released, but a callback was never called");
    }
}

int main(int argc, char** argv) {
    parse_args(argc, argv);

    // The buffer's callback dates from OpenCL 1.1, and the context's from 3.0.
    cl_device_id device = create_device();
    if (device_version(device) < 300) skip("the device is older than OpenCL 3.0");

    Shared shared;
    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    CL_CHECK(clSetContextDestructorCallback(context, on_context_gone, &shared));
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueueWithProperties");

    const std::vector<cl_uint> expected = random_uints(COUNT, 1);
    shared.array = new cl_uint[COUNT];
    for (size_t i = 0; i < COUNT; i++) shared.array[i] = expected[i];
    const size_t bytes = COUNT * sizeof(cl_uint);
    cl_mem buffer =
        clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR, bytes, shared.array, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    CL_CHECK(clSetMemObjectDestructorCallback(buffer, on_buffer_gone, &shared));

    // A read that cannot start until we say so outlives our reference to the buffer.
    cl_event gate = clCreateUserEvent(context, &err);
    CL_CHECK_ERR(err, "clCreateUserEvent");
    std::vector<cl_uint> values(COUNT);
    CL_CHECK(clEnqueueReadBuffer(queue, buffer, CL_NON_BLOCKING, 0, bytes, values.data(), 1, &gate,
                                 nullptr));
    CL_CHECK(clReleaseMemObject(buffer));
    record(&shared, GATE_OPENED, "the buffer is released, and only now may its read start");
    CL_CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
    CL_CHECK(clFinish(queue));

    CL_CHECK(clReleaseEvent(gate));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));
    wait_for_callbacks(&shared);

    const std::vector<Step> order = {GATE_OPENED, BUFFER_GONE, CONTEXT_GONE};
    return report(expect(shared.steps == order, "the steps came in the wrong order") &&
                  all_equal(values.data(), expected.data(), COUNT));
}
