// callback: have the runtime call a host function when a command completes.
//
// A callback may run on another thread, and even after clFinish has returned. So it shares its data
// under a mutex, and main() waits for the callbacks themselves, not just for their commands.
// Try: remove the call to wait_for_callbacks, and run many times.

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "ocia.h"

constexpr size_t COUNT = 4096;
constexpr float VALUE = 5;

// What main() and the callbacks share. It has to outlive them all.
struct Shared {
    float values[COUNT] = {};
    std::mutex mutex;
    std::condition_variable changed;
    int callbacks_pending = 2;
    bool passed = true;
};

static void finish_callback(Shared* shared, bool passed) {
    const std::lock_guard<std::mutex> lock(shared->mutex);
    shared->passed &= passed;
    shared->callbacks_pending--;
    shared->changed.notify_one();  // under the lock, or main() could destroy `shared` first
}

// A callback is also called when its command fails. The status is then negative.
static void CL_CALLBACK on_kernel_done(cl_event, cl_int status, void* user_data) {
    if (status == CL_COMPLETE) printf("callback: the kernel has finished\n");
    finish_callback(static_cast<Shared*>(user_data), status == CL_COMPLETE);
}

static void CL_CALLBACK on_read_done(cl_event, cl_int status, void* user_data) {
    Shared* shared = static_cast<Shared*>(user_data);
    const std::vector<float> expected(COUNT, VALUE);
    const bool passed = status == CL_COMPLETE && all_close(shared->values, expected.data(), COUNT);
    finish_callback(shared, passed);
}

static void wait_for_callbacks(Shared* shared) {
    std::unique_lock<std::mutex> lock(shared->mutex);
    const auto all_done = [shared] { return shared->callbacks_pending == 0; };
    if (!shared->changed.wait_for(lock, std::chrono::seconds(10), all_done)) {
        fail("the commands have finished, but a callback was never called");
    }
}

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch07_events/callback.cl");
    cl_kernel kernel = clCreateKernel(program, "fill", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    Shared shared;
    const size_t bytes = sizeof(shared.values);
    const cl_mem_flags output = CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem values_buf = clCreateBuffer(context, output, bytes, shared.values, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &values_buf));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(VALUE), &VALUE));

    // The last argument of every enqueue call can receive an event that stands for the command.
    cl_event kernel_done, read_done;
    const size_t global_size = COUNT / 4;
    const size_t local_size = work_group_size(kernel, device, 256);  // divides global_size
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, &kernel_done));
    CL_CHECK(clEnqueueReadBuffer(queue, values_buf, CL_NON_BLOCKING, 0, bytes, shared.values, 0,
                                 nullptr, &read_done));

    // It is never too late: a command that has already finished still gets its callback.
    CL_CHECK(clSetEventCallback(kernel_done, CL_COMPLETE, on_kernel_done, &shared));
    CL_CHECK(clSetEventCallback(read_done, CL_COMPLETE, on_read_done, &shared));

    // The host is free to do other work here, after a clFlush to get the commands started.
    CL_CHECK(clFinish(queue));
    wait_for_callbacks(&shared);
    if (shared.passed) printf("the read's callback found %g in all %zu values\n", VALUE, COUNT);

    CL_CHECK(clReleaseEvent(read_done));
    CL_CHECK(clReleaseEvent(kernel_done));
    CL_CHECK(clReleaseMemObject(values_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    return report(shared.passed);
}
