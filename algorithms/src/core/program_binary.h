// From a built program to the driver's binary, and back.
#pragma once

#include "device.h"

namespace ocia::detail {

// "" if the driver gives none.
std::string binary_of(cl_program program, cl_device_id device);

// The built program, or null if the driver refuses the binary.
cl_program build_binary(const Target& target, const std::string& binary,
                        const std::string& options);

}  // namespace ocia::detail
