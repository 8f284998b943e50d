// NVIDIA's Hopper GPUs can do more than their OpenCL compiler admits: it makes PTX for the target
// sm_90, and the rest needs sm_90a. So a line of PTX that needs sm_90a is written as a comment. The
// host takes the compiled PTX, changes its target, restores those lines and builds it again. That
// is in algorithms/src/core/hopper.cpp.
#pragma once

// Hides the rest of the line from the first build.
#define ON_HOPPER "//sm_90a "

// Declares `name` as a pointer to local memory for one Type. Where `local` gives a work-group
// 48 KiB, this gives it up to 227 KiB.
#define LARGE_LOCAL(Type, name)                                                           \
    uint name##_address;                                                                  \
    __asm__ volatile(ON_HOPPER "{ .shared .align 128 .b8 room[%1]; mov.u32 %0, room; }\n" \
                     : "=r"(name##_address)                                               \
                     : "n"((uint)sizeof(Type)));                                          \
    local Type* name = (local Type*)(uintptr_t)name##_address
