// cpp_full_context: put all of a platform's devices in one context, with the C++ bindings.
//
// getInfo<NAME>() knows each query's type and asks for its size, and destructors do the releasing.
// Try: give PoCL two devices, with POCL_DEVICES="pthread pthread".

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include <algorithm>

#include "ocia.h"

static bool run() {
    // A wrapper takes over a C handle, so the two APIs mix freely.
    const cl::Device chosen(create_device());
    const cl::Platform platform(chosen.getInfo<CL_DEVICE_PLATFORM>());

    // A context cannot span platforms, so of all these only the chosen device's takes part.
    std::vector<cl::Platform> platforms;
    cl::Platform::get(&platforms);
    for (const cl::Platform& each : platforms) {
        const std::string name = each.getInfo<CL_PLATFORM_NAME>();
        printf("platform: %s%s\n", name.c_str(), each() == platform() ? " (chosen)" : "");
    }

    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    const cl::Context context(devices);

    const std::vector<cl::Device> members = context.getInfo<CL_CONTEXT_DEVICES>();
    printf("devices in the context: %zu\n", members.size());
    for (const cl::Device& member : members) {
        printf("  %s\n", member.getInfo<CL_DEVICE_NAME>().c_str());
    }

    // operator() gives the C handle back. The context may list its devices in any order.
    const auto same_handle = [](const cl::Device& a, const cl::Device& b) { return a() == b(); };
    const bool same = std::is_permutation(members.begin(), members.end(), devices.begin(),
                                          devices.end(), same_handle);
    return expect(same, "the context does not hold the platform's %zu devices", devices.size());
}

int main(int argc, char** argv) {
    parse_args(argc, argv);

    bool passed = false;
    try {
        passed = run();
    } catch (const cl::Error& error) {
        // err() is the status, and what() names the C function that returned it.
        CL_CHECK_ERR(error.err(), error.what());
    }
    return report(passed);
}
