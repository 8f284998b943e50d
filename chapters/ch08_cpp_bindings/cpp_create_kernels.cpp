// cpp_create_kernels: build a cl::Program, and get its kernels by name and all at once.
//
// A failed build throws cl::BuildError, a cl::Error that also carries the compiler's log.
// Try: remove a semicolon from cpp_create_kernels.cl, or ask for a kernel that is not there.

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <algorithm>

#include "ocia.h"

static bool run() {
    const cl::Device device(create_device());
    const cl::Context context(device);
    cl::Program program(context, read_kernel_source("ch08_cpp_bindings/cpp_create_kernels.cl"));
    program.build();  // for every device of the context

    const cl::Kernel multiply(program, "multiply");
    const std::string name = multiply.getInfo<CL_KERNEL_FUNCTION_NAME>();
    const cl_uint parameters = multiply.getInfo<CL_KERNEL_NUM_ARGS>();
    printf("by name: %s, with %u parameters\n", name.c_str(), parameters);

    std::vector<cl::Kernel> kernels;
    program.createKernels(&kernels);
    std::vector<std::string> names(kernels.size());
    for (size_t i = 0; i < kernels.size(); i++) {
        names[i] = kernels[i].getInfo<CL_KERNEL_FUNCTION_NAME>();
    }
    std::sort(names.begin(), names.end());  // they come in no promised order
    printf("all at once:");
    for (const std::string& each : names) printf(" %s", each.c_str());
    printf("\n");

    const std::vector<std::string> expected = {"add", "divide", "multiply", "subtract"};
    return expect(name == "multiply" && parameters == 3, "expected multiply, with 3 parameters") &&
           expect(names == expected, "expected add, divide, multiply and subtract");
}

int main(int argc, char** argv) {
    parse_args(argc, argv);

    bool passed = false;
    try {
        passed = run();
    } catch (const cl::BuildError& error) {
        for (const auto& [device, log] : error.getBuildLog()) fprintf(stderr, "%s\n", log.c_str());
        CL_CHECK_ERR(error.err(), error.what());
    } catch (const cl::Error& error) {
        CL_CHECK_ERR(error.err(), error.what());
    }
    return report(passed);
}
