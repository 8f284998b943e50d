// Fetches the answer to a query as bytes, and reads the bytes as C values.
#pragma once

#include <string.h>

#include "ocia.h"

// A failed query is an answer too, so that it can be shown in place.
struct Answer {
    const char* call;
    cl_int status;
    std::vector<char> bytes;
};

inline Answer ask_platform(cl_platform_id platform, cl_platform_info parameter) {
    size_t size = 0;
    cl_int status = clGetPlatformInfo(platform, parameter, 0, nullptr, &size);
    std::vector<char> bytes(status == CL_SUCCESS ? size : 0);
    if (!bytes.empty())
        status = clGetPlatformInfo(platform, parameter, size, bytes.data(), nullptr);
    return {"clGetPlatformInfo", status, bytes};
}

inline Answer ask_device(cl_device_id device, cl_device_info parameter) {
    // Wine's OpenCL library crashes when it is asked for the size of this one answer.
    const bool has_known_size = parameter == CL_DEVICE_EXECUTION_CAPABILITIES;
    size_t size = sizeof(cl_device_exec_capabilities);
    cl_int status = CL_SUCCESS;
    if (!has_known_size) status = clGetDeviceInfo(device, parameter, 0, nullptr, &size);
    std::vector<char> bytes(status == CL_SUCCESS ? size : 0);
    if (!bytes.empty()) status = clGetDeviceInfo(device, parameter, size, bytes.data(), nullptr);
    return {"clGetDeviceInfo", status, bytes};
}

inline std::string failure(const Answer& answer) {
    return std::string(answer.call) + " failed with " + status_name(answer.status) + " (" +
           std::to_string(answer.status) + ")";
}

template <typename Element>
std::vector<Element> as_array(const Answer& answer) {
    std::vector<Element> elements(answer.bytes.size() / sizeof(Element));
    if (elements.empty()) return elements;
    memcpy(elements.data(), answer.bytes.data(), elements.size() * sizeof(Element));
    return elements;
}

// cl_uint, cl_ulong, size_t, cl_bool, bitfields and handles: the answer's size tells its width.
inline cl_ulong as_number(const Answer& answer) {
    if (answer.bytes.size() >= sizeof(cl_ulong)) return as_array<cl_ulong>(answer)[0];
    if (answer.bytes.size() >= sizeof(cl_uint)) return as_array<cl_uint>(answer)[0];
    return 0;
}

// Stops at the terminating zero, and does not count on there being one.
inline std::string up_to_zero(const char* text, size_t capacity) {
    size_t length = 0;
    while (length < capacity && text[length] != '\0') length++;
    return std::string(text, text + length);
}

inline std::string as_string(const Answer& answer) {
    return up_to_zero(answer.bytes.data(), answer.bytes.size());
}
