// fibonacci: a kernel that calls a helper function, with events that link the commands.
//
// No enqueue here waits. Each hands back an event, and the next command names it in its wait list.
// Try: --n 37, the first Fibonacci number that a float cannot hold, and --n 187.

#include <float.h>
#include <math.h>

#include "ocia.h"

// A float holds every whole number up to 2^24, which lies between the 36th and the 37th number.
static const size_t LAST_EXACT_N = 36;

static double host_fibonacci(size_t n) {
    double current = 0, next = 1;
    for (size_t i = 0; i < n; i++) {
        const double sum = current + next;
        current = next;
        next = sum;
    }
    return current;
}

static bool check_result(size_t n, float result) {
    const double expected = host_fibonacci(n);
    if (n <= LAST_EXACT_N) return all_close(&result, &expected, 1);

    printf("Past n = %zu float is no longer exact; double gives %.15g\n", LAST_EXACT_N, expected);
    if (expected > FLT_MAX) {
        printf("That overflows float, which ends at %g\n", FLT_MAX);
        return expect(result == INFINITY, "expected inf, got %g", result);
    }
    // Each of the n additions rounds once.
    return all_close(&result, &expected, 1, double(n) * FLT_EPSILON);
}

int main(int argc, char** argv) {
    size_t n = 32;
    parse_args(argc, argv, {count_option("--n", &n, "which Fibonacci number", 0, 1000)});

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch01_first_programs/fibonacci.cl");
    cl_kernel kernel = clCreateKernel(program, "fibonacci", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    cl_mem input_buf = clCreateBuffer(context, CL_MEM_READ_ONLY, sizeof(float), nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem output_buf = clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof(float), nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    // A new buffer may hold anything, even the right answer, so the output starts as a wrong one.
    const float input = float(n), not_written = -1.0f;
    cl_event writes[2];
    CL_CHECK(clEnqueueWriteBuffer(queue, input_buf, CL_NON_BLOCKING, 0, sizeof(float), &input, 0,
                                  nullptr, &writes[0]));
    CL_CHECK(clEnqueueWriteBuffer(queue, output_buf, CL_NON_BLOCKING, 0, sizeof(float),
                                  &not_written, 0, nullptr, &writes[1]));

    // This queue keeps its order anyway. With the wait lists, the order would also hold in an
    // out-of-order queue.
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &input_buf));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &output_buf));
    const size_t global_size = 1, local_size = 1;
    cl_event launch;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 2, writes,
                                    &launch));

    float result = 0;
    cl_event read;
    CL_CHECK(clEnqueueReadBuffer(queue, output_buf, CL_NON_BLOCKING, 0, sizeof(float), &result, 1,
                                 &launch, &read));

    // The host is free to do other work here. `result` is valid only after the wait.
    CL_CHECK(clWaitForEvents(1, &read));
    printf("fibonacci(%zu) = %.9g\n", n, result);

    // Events are objects too: each one that an enqueue hands back needs a release.
    CL_CHECK(clReleaseEvent(read));
    CL_CHECK(clReleaseEvent(launch));
    CL_CHECK(clReleaseEvent(writes[1]));
    CL_CHECK(clReleaseEvent(writes[0]));
    CL_CHECK(clReleaseMemObject(output_buf));
    CL_CHECK(clReleaseMemObject(input_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    return report(check_result(n, result));
}
