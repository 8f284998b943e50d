// What the grader hands to the run() function of a lab on host code.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif

struct Task {
    cl_device_id device;
    const char* kernel_source;  // the sheet describes the kernel in it
    const cl_uint* input;
    cl_uint* output;
    size_t count;       // elements in each of the two
    size_t chunk_size;  // for the pipeline lab: elements to move at a time

    // For CL_CHECK and CL_CHECK_ERR.
    void (*check_status)(cl_int status, const char* call, const char* file, int line);
};
