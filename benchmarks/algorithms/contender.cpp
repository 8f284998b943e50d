#include "contender.h"

#include <charconv>

#include "step_table.h"

static Device open_device() {
    cl_int err;
    cl_device_id id = create_device();
    cl_context context = clCreateContext(nullptr, 1, &id, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, id, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_device_type type = 0;
    CL_CHECK(clGetDeviceInfo(id, CL_DEVICE_TYPE, sizeof(type), &type, nullptr));
    return {id, context, queue, !(type & CL_DEVICE_TYPE_GPU),
            has_extension(id, "cl_nv_compiler_options")};
}

const Device& device() {
    static const Device chosen = open_device();
    return chosen;
}

std::vector<Task>& tasks() {
    static std::vector<Task> list;
    return list;
}

std::vector<Implementation>& implementations() {
    static std::vector<Implementation> list;
    return list;
}

std::vector<std::pair<std::string, std::string>>& peer_versions() {
    static std::vector<std::pair<std::string, std::string>> list;
    return list;
}

bool add_version(const std::string& library, const std::string& version) {
    peer_versions().emplace_back(library, version);
    return true;
}

size_t parse_size(const std::string& text) {
    size_t size = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, size).ptr != end || size < 1 || size > MAX_COUNT) {
        refuse("a size needs a whole number from 1 to %zu, not '%s'", MAX_COUNT, text.c_str());
    }
    return size;
}

void require_created(cl_int status) {
    if (status == NOT_FOR_THIS_DEVICE) throw NotForThisDevice();
    ALGORITHM_CHECK(status);
}

Buffer make_buffer(size_t bytes, const void* contents) {
    cl_int err;
    cl_mem buffer = clCreateBuffer(device().context, CL_MEM_READ_WRITE, bytes, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    if (contents) {
        CL_CHECK(clEnqueueWriteBuffer(device().queue, buffer, CL_BLOCKING, 0, bytes, contents, 0,
                                      nullptr, nullptr));
    } else {
        spoil_buffer(device().queue, buffer, bytes);
    }
    return {buffer, clReleaseMemObject};
}

Contender opencl_contender(const std::function<void()>& enqueue, const Buffer& output,
                           const Buffer& original) {
    cl_command_queue queue = device().queue;
    size_t bytes = 0;
    CL_CHECK(clGetMemObjectInfo(output.get(), CL_MEM_SIZE, sizeof(bytes), &bytes, nullptr));

    Contender contender;
    contender.run = [=] {
        enqueue();
        CL_CHECK(clFinish(queue));
    };
    contender.read = [=](void* result) {
        CL_CHECK(clEnqueueReadBuffer(queue, output.get(), CL_BLOCKING, 0, bytes, result, 0, nullptr,
                                     nullptr));
    };
    if (original) {
        contender.restore = [=] {
            CL_CHECK(clEnqueueCopyBuffer(queue, original.get(), output.get(), 0, 0, bytes, 0,
                                         nullptr, nullptr));
            CL_CHECK(clFinish(queue));
        };
    }
    return contender;
}
