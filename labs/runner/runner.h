// ocia_lab_runner, the process in which a student's code runs. It knows no expected value.
#pragma once

#include "job.h"
#include "ocia.h"

// The student's file is one folder above the case's.
std::string student_path(const Job& job);

// Each element of `memory` is a buffer's contents between its guard zones, and receives the result.
void run_kernels(const Job& job, cl_device_id device, std::vector<Bytes>& memory);
void run_host_code(const Job& job, cl_device_id device, std::vector<Bytes>& memory);

// Fails unless the device can build and run a kernel in work-groups of this size.
void probe_device(cl_device_id device, size_t group_size);

// Prints the message and exits with EXIT_NOT_BUILT.
[[noreturn]] void not_built(const std::string& message);

constexpr size_t MAX_SOURCE_BYTES = 1024 * 1024;
