// c11_atomics: add floats with atomics that name their memory order and their scope.
//
// The atomics of chapter 7 protect one integer. These also take floats, and can make a work-item's
// ordinary writes visible to another work-group.
// Try: make the ticket memory_order_relaxed. A CPU will still pass; say why a GPU need not.

#define CL_TARGET_OPENCL_VERSION 300
#include "ocia.h"

const size_t SIZE = 4096;

// OpenCL 2 required every order and scope. OpenCL 3.0 requires only relaxed, within a work-group.
static bool has_device_wide_ordering(cl_device_id device) {
    const int version = device_version(device);
    if (version < 300) return version >= 200;
    cl_device_atomic_capabilities bits = 0;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, sizeof(bits), &bits,
                             nullptr));
    return (bits & CL_DEVICE_ATOMIC_ORDER_ACQ_REL) && (bits & CL_DEVICE_ATOMIC_SCOPE_DEVICE);
}

static bool has_float_add(cl_device_id device) {
    if (!has_extension(device, "cl_ext_float_atomics")) return false;
    // By number, because older headers do not know the extension.
    const cl_device_info SINGLE_FP_ATOMIC_CAPABILITIES = 0x4231;
    const cl_bitfield GLOBAL_FP_ATOMIC_ADD = 1 << 1;
    cl_bitfield bits = 0;
    CL_CHECK(clGetDeviceInfo(device, SINGLE_FP_ATOMIC_CAPABILITIES, sizeof(bits), &bits, nullptr));
    return bits & GLOBAL_FP_ATOMIC_ADD;
}

static cl_mem create_zeroed_buffer(cl_context context, size_t bytes) {
    std::vector<char> zeros(bytes);
    cl_int err;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes,
                                   zeros.data(), &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    return buffer;
}

// Each kernel takes the values, a sum that starts at zero, and then any scratch buffers.
static float sum_with(const char* name, cl_context context, cl_device_id device,
                      cl_command_queue queue, cl_program program, cl_mem value_buf,
                      const std::vector<cl_mem>& scratch = {}) {
    cl_int err;
    cl_kernel kernel = clCreateKernel(program, name, &err);
    CL_CHECK_ERR(err, "clCreateKernel");
    cl_mem sum_buf = create_zeroed_buffer(context, sizeof(float));
    CL_CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &value_buf));
    CL_CHECK(clSetKernelArg(kernel, 1, sizeof(cl_mem), &sum_buf));
    for (cl_uint i = 0; i < scratch.size(); i++) {
        CL_CHECK(clSetKernelArg(kernel, 2 + i, sizeof(cl_mem), &scratch[i]));
    }

    const size_t local_size = work_group_size(kernel, device, 64);
    CL_CHECK(
        clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &SIZE, &local_size, 0, nullptr, nullptr));
    float sum = 0;
    CL_CHECK(clEnqueueReadBuffer(queue, sum_buf, CL_BLOCKING, 0, sizeof(sum), &sum, 0, nullptr,
                                 nullptr));
    printf("%s: %.2f\n", name, sum);

    CL_CHECK(clReleaseMemObject(sum_buf));
    CL_CHECK(clReleaseKernel(kernel));
    return sum;
}

int main(int argc, char** argv) {
    size_t seed = 1;
    parse_args(argc, argv, {seed_option(&seed)});

    cl_device_id device = create_device();
    if (!has_device_wide_ordering(device)) {
        skip("the device has no acquire-release atomics of device scope");
    }
    const bool float_add = has_float_add(device);

    // Quarters add up without rounding, so the order of the additions cannot change the sum.
    std::vector<float> values;
    float expected = 0;
    for (const cl_uint random : random_uints(SIZE, seed)) {
        values.push_back(float(1 + random % 40) / 4);
        expected += values.back();
    }

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueueWithProperties");
    std::string options = modern_language_option(device);
    if (float_add) options += " -DHAS_FLOAT_ADD";
    cl_program program =
        build_program(context, device, "ch18_modern/c11_atomics.cl", options.c_str());

    cl_mem value_buf = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                      SIZE * sizeof(float), values.data(), &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem left_buf = create_zeroed_buffer(context, SIZE * sizeof(float));
    cl_mem ticket_buf = create_zeroed_buffer(context, sizeof(cl_uint));

    std::vector<float> sums;
    sums.push_back(sum_with("sum_by_exchange", context, device, queue, program, value_buf));
    if (float_add) {
        sums.push_back(sum_with("sum_by_float_add", context, device, queue, program, value_buf));
    } else {
        puts("sum_by_float_add: left out, as the device has no atomic addition of floats");
    }
    sums.push_back(sum_with("sum_by_last_item", context, device, queue, program, value_buf,
                            {left_buf, ticket_buf}));

    CL_CHECK(clReleaseMemObject(ticket_buf));
    CL_CHECK(clReleaseMemObject(left_buf));
    CL_CHECK(clReleaseMemObject(value_buf));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    const std::vector<float> expected_sums(sums.size(), expected);
    return report(all_close(sums.data(), expected_sums.data(), sums.size()));
}
