// shuffle_test: rearrange the components of one vector with shuffle, and of two with shuffle2.
//
// A swizzle such as v.wzyx is fixed in the source. A shuffle's mask is data, and can be computed.
// Try: add 4 to number_mask in the kernel. Nothing changes, as only the low bits of an index count.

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
    cl_program program = build_program(context, device, "ch05_builtins/shuffle_test.cl");
    cl_kernel kernel = clCreateKernel(program, "shuffle_test", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    float numbers[8] = {};
    char text[16] = {};
    const cl_mem_flags output = CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR;
    cl_mem numbers_buf = clCreateBuffer(context, output, sizeof(numbers), numbers, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem text_buf = clCreateBuffer(context, output, sizeof(text), text, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    const cl_float4 quarters = {{0.25f, 0.5f, 0.75f, 1}};
    const cl_char8 first = {{'c', '2', 'e', 'f', 'h', 'i', 'l', 'n'}};
    const cl_char8 second = {{'o', 's', 't', 'u', 'f', 'n', 'u', 'f'}};
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(quarters), &quarters));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(first), &first));
    CL_CHECK(clSetKernelArg(kernel, 2, sizeof(second), &second));
    CL_CHECK(clSetKernelArg(kernel, 3, sizeof(cl_mem), &numbers_buf));
    CL_CHECK(clSetKernelArg(kernel, 4, sizeof(cl_mem), &text_buf));
    const size_t global_size = 1, local_size = 1;
    CL_CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global_size, &local_size, 0,
                                    nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, numbers_buf, CL_BLOCKING, 0, sizeof(numbers), numbers, 0,
                                 nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queue, text_buf, CL_BLOCKING, 0, sizeof(text), text, 0, nullptr,
                                 nullptr));
    printf("shuffle:");
    for (float number : numbers) printf(" %g", number);
    printf("\nshuffle2: %.16s\n", text);  // the text has no terminator

    CL_CHECK(clReleaseMemObject(text_buf));
    CL_CHECK(clReleaseMemObject(numbers_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    const float expected_numbers[8] = {0.5f, 0.75f, 0.25f, 0.5f, 1, 0.5f, 0.75f, 1};
    const char* expected_text = "shuffle2function";
    const bool same_text = memcmp(text, expected_text, sizeof(text)) == 0;
    bool passed = all_close(numbers, expected_numbers, 8);
    passed &= expect(same_text, "expected \"%s\", got \"%.16s\"", expected_text, text);
    return report(passed);
}
