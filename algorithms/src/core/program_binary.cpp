#include "program_binary.h"

#include <algorithm>

namespace ocia::detail {

template <typename Element>
static bool ask_program(cl_program program, cl_program_info parameter, std::vector<Element>* list) {
    return clGetProgramInfo(program, parameter, list->size() * sizeof(Element), list->data(),
                            nullptr) == CL_SUCCESS;
}

// A program has a binary for each device of its context.
std::string binary_of(cl_program program, cl_device_id device) {
    std::vector<cl_uint> count(1);
    if (!ask_program(program, CL_PROGRAM_NUM_DEVICES, &count)) return "";
    std::vector<cl_device_id> devices(count[0]);
    std::vector<size_t> sizes(count[0]);
    if (!ask_program(program, CL_PROGRAM_DEVICES, &devices)) return "";
    if (!ask_program(program, CL_PROGRAM_BINARY_SIZES, &sizes)) return "";

    std::vector<std::string> binaries(count[0]);
    std::vector<char*> places(count[0]);
    for (size_t i = 0; i < binaries.size(); i++) {
        binaries[i].resize(sizes[i]);
        places[i] = binaries[i].data();
    }
    if (!ask_program(program, CL_PROGRAM_BINARIES, &places)) return "";
    const auto ours = std::find(devices.begin(), devices.end(), device);
    return ours == devices.end() ? "" : binaries[size_t(ours - devices.begin())];
}

cl_program build_binary(const Target& target, const std::string& binary,
                        const std::string& options) {
    const size_t size = binary.size();
    const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
    cl_int err;
    cl_program program =
        clCreateProgramWithBinary(target.context, 1, &target.device, &size, &bytes, nullptr, &err);
    if (err != CL_SUCCESS) return nullptr;
    err = clBuildProgram(program, 1, &target.device, options.c_str(), nullptr, nullptr);
    if (err == CL_SUCCESS) return program;
    clReleaseProgram(program);
    return nullptr;
}

}  // namespace ocia::detail
