// wg_test: ask how large a kernel's work-groups may be, and how much memory it uses.
//
// The device's limit holds for the simplest kernel. One that needs many registers gets less, so
// the number to launch with comes from the kernel.
// Try: `wg_test --input my_kernels.cl --kernel my_kernel` on a kernel of your own.

#include <filesystem>

#include "ocia.h"

// As build_program(), but a file that does not compile is bad input here, not a failure.
static cl_program build_file(cl_context context, cl_device_id device, const std::string& file,
                             const std::string& options) {
    const std::string source = read_kernel_source(file.c_str());
    const char* text = source.c_str();
    cl_int err;
    cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateProgramWithSource");

    err = clBuildProgram(program, 1, &device, options.c_str(), nullptr, nullptr);
    if (err == CL_BUILD_PROGRAM_FAILURE) {
        refuse("%s: does not compile:\n%s", file.c_str(), build_log(program, device).c_str());
    }
    if (err == CL_INVALID_BUILD_OPTIONS) {
        refuse("--build-options: the compiler does not accept '%s'", options.c_str());
    }
    CL_CHECK_ERR(err, "clBuildProgram");
    return program;
}

static std::vector<cl_kernel> create_kernels(cl_program program) {
    cl_uint count = 0;
    CL_CHECK(clCreateKernelsInProgram(program, 0, nullptr, &count));
    std::vector<cl_kernel> kernels(count);
    if (count > 0) CL_CHECK(clCreateKernelsInProgram(program, count, kernels.data(), nullptr));
    return kernels;
}

static std::string kernel_name(cl_kernel kernel) {
    size_t size = 0;
    CL_CHECK(clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, 0, nullptr, &size));
    std::vector<char> name(size + 1);
    CL_CHECK(clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, name.data(), nullptr));
    return name.data();
}

// Returns whether the answers are ones that the specification allows.
static bool show_kernel(cl_kernel kernel, cl_device_id device, size_t device_limit) {
    size_t limit = 0, multiple = 0;
    cl_ulong local_bytes = 0, private_bytes = 0;
    CL_CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof(limit),
                                      &limit, nullptr));
    CL_CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
                                      sizeof(multiple), &multiple, nullptr));
    CL_CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof(local_bytes),
                                      &local_bytes, nullptr));
    CL_CHECK(clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_PRIVATE_MEM_SIZE,
                                      sizeof(private_bytes), &private_bytes, nullptr));

    printf("  largest work-group: %zu\n", limit);
    printf("  preferred multiple: %zu\n", multiple);
    printf("  local memory:       %zu bytes a group\n", size_t(local_bytes));
    printf("  private memory:     %zu bytes an item\n", size_t(private_bytes));
    return expect(limit >= 1 && limit <= device_limit, "a kernel's limit is from 1 to %zu, not %zu",
                  device_limit, limit);
}

int main(int argc, char** argv) {
    std::string input, wanted, options;
    parse_args(argc, argv,
               {text_option("--input", &input, "FILE", "an OpenCL C file of your own"),
                text_option("--kernel", &wanted, "NAME", "show only this kernel of the file"),
                text_option("--build-options", &options, "TEXT", "for example -DTILE=16")});
    const std::string file =
        input.empty() ? "ch10_reduction/wg_test.cl" : std::filesystem::absolute(input).string();

    cl_device_id device = create_device();
    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_program program = build_file(context, device, file, options);
    const std::vector<cl_kernel> kernels = create_kernels(program);
    if (kernels.empty()) refuse("%s: holds no kernel", file.c_str());

    size_t device_limit = 0;
    cl_ulong local_bytes = 0;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof(device_limit),
                             &device_limit, nullptr));
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof(local_bytes), &local_bytes,
                             nullptr));
    printf("The device allows work-groups of %zu, with %zu bytes of local memory\n", device_limit,
           size_t(local_bytes));

    bool passed = true, found = false;
    std::string all_names;
    for (cl_kernel kernel : kernels) {
        const std::string name = kernel_name(kernel);
        all_names += " " + name;
        if (!wanted.empty() && name != wanted) continue;
        found = true;
        printf("kernel %s\n", name.c_str());
        passed &= show_kernel(kernel, device, device_limit);
    }
    if (!found) {
        refuse("%s: no kernel is named '%s'. It has:%s", file.c_str(), wanted.c_str(),
               all_names.c_str());
    }

    for (cl_kernel kernel : kernels) CL_CHECK(clReleaseKernel(kernel));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseContext(context));

    return report(passed);
}
