// cpp_private_arrays: call a kernel like a function with cl::KernelFunctor, and use private arrays.
//
// The steps are those of PoCL's bug 701: ask for the binaries before the launch, then run a kernel
// with a small private array in groups of one.
// Try: leave an argument out of the call to accumulate. The C++ compiler now catches it.

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include "ocia.h"

static bool run() {
    const cl::Device device(create_device());
    const cl::Context context(device);
    cl::CommandQueue queue(context, device);
    const cl::Program program(context,
                              read_kernel_source("ch08_cpp_bindings/cpp_private_arrays.cl"));
    program.build("-cl-std=CL1.2");

    // There is one binary for each device. Asking can make a runtime finish compiling now, before
    // it knows the work-group size.
    const cl::Program::Binaries binaries = program.getInfo<CL_PROGRAM_BINARIES>();
    printf("binary: %zu bytes\n", binaries.at(0).size());

    float in[3] = {1, 2, 3}, out[3] = {};
    const cl::Buffer in_buf(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof(in), in);
    const cl::Buffer out_buf(context, CL_MEM_WRITE_ONLY | CL_MEM_COPY_HOST_PTR, sizeof(out), out);

    // The template lists the kernel's parameters. A call sets them all and enqueues the kernel.
    cl::KernelFunctor<cl::Buffer, cl::Buffer> accumulate(program, "accumulate");
    const cl::NDRange range(1, 2), group(1, 1);
    accumulate(cl::EnqueueArgs(queue, range, group), in_buf, out_buf);
    queue.enqueueReadBuffer(out_buf, CL_BLOCKING, 0, sizeof(out), out);
    printf("result = %g %g %g\n", out[0], out[1], out[2]);

    // A hint that nothing more will be built. This call returns its status and does not throw.
    cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
    CL_CHECK_ERR(platform.unloadCompiler(), "clUnloadPlatformCompiler");

    // These products are exact in float, so no tolerance is needed.
    const float expected[3] = {1.5f, 3, 4.5f};
    return all_close(out, expected, 3);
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
