// The second build that a step for Hopper needs. kernels/algorithms/hopper.cl explains it.
#pragma once

#include "device.h"

namespace ocia::detail {

constexpr int HOPPER = 9;  // its major compute capability

// A new program, or null if the driver gives no PTX for sm_90 or refuses it for sm_90a. Unless
// most_registers is 0, it limits each kernel that has a required group size.
cl_program build_again_for_hopper(const Target& target, cl_program first_build,
                                  size_t most_registers);

}  // namespace ocia::detail
