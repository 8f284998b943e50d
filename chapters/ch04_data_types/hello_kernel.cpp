// hello_kernel: store a whole string from a kernel as one vector of 16 chars.
//
// A buffer is only bytes. The kernel sees these as one char16, and the host as an array of char.
// Try: add `(*message).s0 = 'J';` at the end of the kernel.

#include <string.h>

#include "ocia.h"

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch04_data_types/hello_kernel.cl");
    cl_kernel kernel = clCreateKernel(program, "hello_kernel", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    // A new buffer may hold anything, even an earlier run's answer, so this one starts as zeros.
    char message[16] = {};
    const cl_mem_flags output = CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem message_buf = clCreateBuffer(context, output, sizeof(message), message, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &message_buf));
    const size_t global_size = 1, local_size = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, message_buf, CL_BLOCKING, 0, sizeof(message), message, 0,
                                 nullptr, nullptr));
    printf("Kernel output: %.16s\n", message);  // stops at 16 even if the terminator is missing

    CL_CHECK(clReleaseMemObject(message_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    const char expected[16] = "Hello kernel!!!";
    const bool same = memcmp(message, expected, sizeof(expected)) == 0;
    return report(expect(same, "expected \"%s\", got \"%.16s\"", expected, message));
}
