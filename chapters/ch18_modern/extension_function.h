// The ICD loader exports only the core API. An extension's functions come from the platform.
#pragma once

#include "ocia.h"

// The pointer is good only for this device's platform. A runtime may hand one out for a device
// that lacks the extension, so ask has_extension() first.
template <typename FunctionPointer>
FunctionPointer extension_function(cl_device_id device, const char* name) {
    cl_platform_id platform = nullptr;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(platform), &platform, nullptr));
    void* address = clGetExtensionFunctionAddressForPlatform(platform, name);
    if (!address) fail("clGetExtensionFunctionAddressForPlatform did not find %s", name);
    return reinterpret_cast<FunctionPointer>(address);
}
