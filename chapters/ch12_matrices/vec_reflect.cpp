// vec_reflect: mirror a vector in a plane, with float4 arguments passed by value.
//
// This is a Householder reflection, the step from which qr is built.
// Try: reflect the result once more. What should come back?

#include "ocia.h"

struct Example {
    cl_float4 x, normal, expected;
};

static void print_vector(const char* before, const cl_float4& vector) {
    printf("%s(%.2f, %.2f, %.2f, %.2f)", before, vector.s[0], vector.s[1], vector.s[2],
           vector.s[3]);
}

int main(int argc, char** argv) {
    parse_args(argc, argv);

    const Example examples[] = {
        {{{1, 2, 3, 4}}, {{0, 5, 0, 0}}, {{1, -2, 3, 4}}},
        {{{1, 2, 3, 4}}, {{1, 1, 1, 1}}, {{-4, -3, -2, -1}}},
    };

    cl_device_id device = create_device();
    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch12_matrices/vec_reflect.cl");
    cl_kernel kernel = clCreateKernel(program, "vec_reflect", &err);
    CL_CHECK_ERR(err, "clCreateKernel");
    cl_mem result_buf =
        clCreateBuffer(context, CL_MEM_WRITE_ONLY, sizeof(cl_float4), nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    bool passed = true;
    for (const Example& example : examples) {
        // A small input needs no buffer. Only the result does, as a kernel returns nothing.
        CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_float4), &example.x));
        CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_float4), &example.normal));
        CL_CHECK(clSetKernelArg(kernel, 2, sizeof(cl_mem), &result_buf));
        const size_t one = 1;
        CL_CHECK(
            clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, 0, nullptr, nullptr));
        cl_float4 result;
        CL_CHECK(clEnqueueReadBuffer(queue, result_buf, CL_BLOCKING, 0, sizeof(result), &result, 0,
                                     nullptr, nullptr));

        print_vector("", example.x);
        print_vector(" with normal ", example.normal);
        print_vector(" -> ", result);
        printf("\n");
        // length() and the division may each be a few units off in the last place.
        passed &= all_close(result.s, example.expected.s, 4, 0, 1e-5);
    }

    CL_CHECK(clReleaseMemObject(result_buf));
    CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    return report(passed);
}
