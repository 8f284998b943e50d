// kernel_search: create all the kernels of a program at once, and find one by its name.
//
// The kernels come in no promised order, so a position in the source says nothing about the index.
// Try: run it on another runtime, or reorder kernel_search.cl, and see whether mult moves.

#include <algorithm>

#include "ocia.h"

static std::string kernel_name(cl_kernel kernel) {
    size_t size = 0;
    CL_CHECK(clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, 0, nullptr, &size));
    std::vector<char> name(size + 1);
    CL_CHECK(clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, name.data(), nullptr));
    return name.data();
}

static std::string argument_text(cl_kernel kernel, cl_uint index, cl_kernel_arg_info parameter) {
    size_t size = 0;
    CL_CHECK(clGetKernelArgInfo(kernel, index, parameter, 0, nullptr, &size));
    std::vector<char> text(size + 1);
    CL_CHECK(clGetKernelArgInfo(kernel, index, parameter, size, text.data(), nullptr));
    return text.data();
}

// What a host needs to know to call a kernel whose source it has not seen.
static std::string arguments_of(cl_kernel kernel) {
    cl_uint count = 0;
    CL_CHECK(clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof(count), &count, nullptr));
    std::string list;
    for (cl_uint i = 0; i < count; i++) {
        if (i > 0) list += ", ";
        list += argument_text(kernel, i, CL_KERNEL_ARG_TYPE_NAME) + " ";
        list += argument_text(kernel, i, CL_KERNEL_ARG_NAME);
    }
    return list;
}

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    // Without this option a runtime need not keep the names and types of arguments.
    cl_program program =
        build_program(context, device, "ch02_host_objects/kernel_search.cl", "-cl-kernel-arg-info");

    // The first call only counts. The second creates the kernels.
    cl_uint count = 0;
    CL_CHECK(clCreateKernelsInProgram(program, 0, nullptr, &count));
    std::vector<cl_kernel> kernels(count);
    CL_CHECK(clCreateKernelsInProgram(program, count, kernels.data(), nullptr));
    printf("The program has %u kernels\n", count);

    std::vector<std::string> names(count);
    for (cl_uint i = 0; i < count; i++) {
        names[i] = kernel_name(kernels[i]);
        printf("  %u: %s\n", i, names[i].c_str());
    }
    std::string arguments;
    for (cl_uint i = 0; i < count; i++) {
        if (names[i] != "mult") continue;
        arguments = arguments_of(kernels[i]);
        printf("Found mult at index %u\nIt takes %s\n", i, arguments.c_str());
    }

    // Every kernel needs its release, wanted or not.
    for (cl_kernel kernel : kernels) CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseContext(context));

    std::sort(names.begin(), names.end());
    const std::vector<std::string> expected = {"add", "div", "mult", "sub"};
    return report(expect(names == expected, "expected the kernels add, sub, mult and div") &&
                  expect(arguments == "float* a, float* b, float* result",
                         "expected mult to take three float pointers: a, b and result"));
}
