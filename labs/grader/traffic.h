// Memory traffic, from the instruction counts that Oclgrind prints. They depend on the kernel alone
// and not on the computer.
#pragma once

#include <cstdint>
#include <string>

// Constant memory counts as global memory. An atomic counts as a read and a write as well.
struct Traffic {
    uint64_t global_bytes_read = 0;
    uint64_t global_bytes_written = 0;
    uint64_t global_accesses = 0;  // a vector counts as one
    uint64_t global_atomics = 0;
    uint64_t barriers = 0;  // once for each work-item that passes one
    bool prints = false;
    std::string uncounted;  // an operation that moved global memory by an unknown amount
};

using Counter = uint64_t Traffic::*;

// "bytes read from global memory"
const char* counter_name(Counter counter);

// Sums over all launches. Lines that a kernel prints to imitate the counts can only add to them.
Traffic count_traffic(const std::string& oclgrind_output);
