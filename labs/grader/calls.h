// The OpenCL calls that a student's host code made, and rules about them for calls_mark().
#pragma once

#include "marking.h"

// What `numbers` holds, where handles count as numbers:
//
//   clCreate...       the new object; a buffer's size or a queue's properties
//   clSetKernelArg    the kernel, the index, the buffer
//   clEnqueue...      the queue, the buffer or kernel, whether it blocks, its event, the wait list
//   clWaitForEvents   the events
//   any other         the object
struct Call {
    size_t line;
    std::string name;
    std::vector<uint64_t> numbers;

    // 0 if there is none, as in a trace that the student's code has damaged.
    uint64_t number(size_t index) const { return index < numbers.size() ? numbers[index] : 0; }

    // "clFinish at line 12"
    std::string where() const { return name + " at line " + std::to_string(line); }
};

std::vector<Call> parse_calls(const std::string& trace);

std::string releases_everything(const Evidence& evidence);

// All the buffers together hold no more than this. Released ones count too, as they live on for as
// long as a command needs them.
Rule buffers_fit_in(uint64_t bytes);
