// A loader layer under which Intel's CPU runtime runs the library's steps with PTX. The device
// claims to be an NVIDIA GPU, and the kernel files with PTX give way to those in this folder.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_ext.h>
#include <CL/cl_layer.h>
#include <stdlib.h>
#include <string.h>

#include <algorithm>
#include <fstream>
#include <sstream>
#include <string>

static cl_icd_dispatch next;

static cl_int answer(const void* bytes, size_t size, size_t room, void* value, size_t* size_ret) {
    if (value && room < size) return CL_INVALID_VALUE;
    if (value) memcpy(value, bytes, size);
    if (size_ret) *size_ret = size;
    return CL_SUCCESS;
}

static cl_int get_device_info(cl_device_id device, cl_device_info parameter, size_t room,
                              void* value, size_t* size_ret) {
    const auto give = [&](const auto& fact) {
        return answer(&fact, sizeof(fact), room, value, size_ret);
    };
    switch (parameter) {
        case CL_DEVICE_TYPE: return give(cl_device_type(CL_DEVICE_TYPE_GPU));
        case CL_DEVICE_EXTENSIONS: return give("cl_khr_fp64 cl_nv_compiler_options");
        case CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV: return give(cl_uint(9));
        case CL_DEVICE_LOCAL_MEM_SIZE: return give(cl_ulong(48) * 1024);
        default: return next.clGetDeviceInfo(device, parameter, room, value, size_ret);
    }
}

// The library has expanded its includes: a file runs from its #line directive to the next one.
static void replace_file(std::string* source, const std::string& name) {
    std::ostringstream text;
    text << std::ifstream(IMITATIONS "/" + name).rdbuf();
    const std::string mark = "/" + name + "\"";
    for (size_t at = source->find(mark); at != std::string::npos; at = source->find(mark, at)) {
        at += mark.size();
        const size_t end = source->rfind("#endif", source->find("#line ", at));
        source->replace(at, end - at, "\n" + text.str());
    }
}

static cl_program create_program(cl_context context, cl_uint count, const char** texts,
                                 const size_t* lengths, cl_int* err) {
    if (count != 1 || lengths) {  // so not one of the library's
        return next.clCreateProgramWithSource(context, count, texts, lengths, err);
    }
    std::string source = texts[0];
    for (const char* name : {"nvidia.cl", "hopper.cl", "tensor_ptx.cl", "wgmma_ptx.cl"}) {
        replace_file(&source, name);
    }
    // Unrolled and then vectorised 32 times, a kernel takes half a minute to compile.
    const std::string unroll = "#pragma unroll";
    for (size_t at = source.find(unroll); at != std::string::npos; at = source.find(unroll, at)) {
        source.replace(at, unroll.size(), "#pragma nounroll //");
    }
    const char* text = source.c_str();
    return next.clCreateProgramWithSource(context, 1, &text, nullptr, err);
}

// A step for Hopper is built twice. Its second program is the first again, unless
// OCIA_TEST_REFUSE_SM_90A is set.
static cl_program first_build;

static cl_int get_program_info(cl_program program, cl_program_info parameter, size_t room,
                               void* value, size_t* size_ret) {
    static const char ptx[] = ".target sm_90, texmode_independent";
    const size_t size = sizeof(ptx);
    if (parameter == CL_PROGRAM_BINARY_SIZES) {
        return answer(&size, sizeof(size), room, value, size_ret);
    }
    if (parameter != CL_PROGRAM_BINARIES) {
        return next.clGetProgramInfo(program, parameter, room, value, size_ret);
    }
    first_build = program;
    return answer(ptx, size, size, *static_cast<char**>(value), nullptr);
}

static cl_program create_from_binary(cl_context, cl_uint, const cl_device_id*, const size_t*,
                                     const unsigned char** binaries, cl_int*, cl_int* err) {
    const bool is_taken = strstr(reinterpret_cast<const char*>(binaries[0]), ".target sm_90a,") &&
                          !getenv("OCIA_TEST_REFUSE_SM_90A");
    *err = is_taken ? next.clRetainProgram(first_build) : CL_INVALID_BINARY;
    return is_taken ? first_build : nullptr;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                            const char* options, void (*notify)(cl_program, void*), void* data) {
    if (options && !*options) return CL_SUCCESS;  // only a second build has none
    const std::string all = std::string("-cl-std=CL2.0 ") + (options ? options : "");
    return next.clBuildProgram(program, count, devices, all.c_str(), notify, data);
}

cl_int clGetLayerInfo(cl_layer_info parameter, size_t room, void* value, size_t* size_ret) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (parameter != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
    return answer(&version, sizeof(version), room, value, size_ret);
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* below, cl_uint* entries_ret,
                   const cl_icd_dispatch** table_ret) {
    static cl_icd_dispatch table;
    const size_t bytes = std::min(sizeof(table), entries * sizeof(void*));
    memcpy(&next, below, bytes);
    table = next;
    table.clGetDeviceInfo = get_device_info;
    table.clCreateProgramWithSource = create_program;
    table.clGetProgramInfo = get_program_info;
    table.clCreateProgramWithBinary = create_from_binary;
    table.clBuildProgram = build_program;
    *entries_ret = cl_uint(bytes / sizeof(void*));
    *table_ret = &table;
    return CL_SUCCESS;
}
