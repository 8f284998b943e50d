// program_build: build a program from two sources, and read the log when the build fails.
//
// The sources of a program are compiled as if they were one file. Ours each define a kernel named
// scale, so the right result is a failed build whose log says why.
// Try: rename one of the kernels. The build then succeeds, which this sample reports as FAILED.

#include "ocia.h"

// The status of clBuildProgram only says that the build failed. The log says where and why.
static std::string read_log(cl_program program, cl_device_id device) {
    size_t size = 0;
    CL_CHECK(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size));
    std::vector<char> log(size + 1);
    CL_CHECK(
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr));
    return log.data();
}

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");

    // OpenCL takes text, not file names. Given no lengths, it reads each text up to its zero.
    const std::string first = read_kernel_source("ch02_host_objects/program_build_first.cl");
    const std::string second = read_kernel_source("ch02_host_objects/program_build_second.cl");
    const char* sources[2] = {first.c_str(), second.c_str()};
    cl_program program = clCreateProgramWithSource(context, 2, sources, /*lengths*/ nullptr, &err);
    CL_CHECK_ERR(err, "clCreateProgramWithSource");

    // These options let the compiler assume that no value is infinite or NaN, and that -0 is 0.
    const char* options = "-cl-finite-math-only -cl-no-signed-zeros";
    err = clBuildProgram(program, 1, &device, options, nullptr, nullptr);
    // Any other error is about the call, not about the source.
    if (err != CL_BUILD_PROGRAM_FAILURE) CL_CHECK_ERR(err, "clBuildProgram");
    printf("clBuildProgram returned %s\n", status_name(err));

    const std::string log = read_log(program, device);
    printf("Build log:\n%s\n", log.c_str());

    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseContext(context));

    const bool log_has_cause = log.find("redefinition") != std::string::npos;
    return report(expect(err == CL_BUILD_PROGRAM_FAILURE, "the build should have failed") &&
                  expect(log_has_cause, "the log should report a redefinition"));
}
