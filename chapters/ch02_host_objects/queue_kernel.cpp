// queue_kernel: create a command queue, submit a kernel as a single work-item, and wait for it.
//
// An enqueue that succeeds has only been accepted. The command runs later, and a program that ends
// without waiting may never run it at all.
// Try: enqueue the kernel three times before the wait. It keeps its arguments between launches.

#include "ocia.h"

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");

    // A queue feeds one device. With no properties, it runs its commands one after another.
    cl_command_queue queue = clCreateCommandQueue(context, device, /*properties*/ 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");

    cl_program program = build_program(context, device, "ch02_host_objects/queue_kernel.cl");
    cl_kernel kernel = clCreateKernel(program, "count_run", &err);
    CL_CHECK_ERR(err, "clCreateKernel");
    cl_int runs = 0;
    cl_mem runs_buf = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                     sizeof(runs), &runs, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &runs_buf));

    // One work-item in one group: all that the deprecated clEnqueueTask does.
    const size_t one = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, 0, nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, runs_buf, CL_NON_BLOCKING, 0, sizeof(runs), &runs, 0,
                                 nullptr, nullptr));
    printf("The kernel is submitted\n");

    // A runtime may hold commands back. clFinish sends them to the device and waits for them all.
    // Only then may the host look at `runs`.
    CL_CHECK(clFinish(queue));
    printf("The queue is finished; runs = %d\n", runs);

    CL_CHECK(clReleaseMemObject(runs_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    return report(expect(runs == 1, "expected 1 run, got %d", runs));
}
