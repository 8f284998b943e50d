// pipes: send Gaussian noise from one kernel to another through a pipe, and count it into bins.
//
// A pipe is a queue of packets in device memory. Only kernels can write or read it, and neither
// has to know which work-item is at the other end.
// Try: give the pipe room for half the packets, and see the reservations fail.

#define CL_TARGET_OPENCL_VERSION 300
#include <math.h>

#include "ocia.h"

const size_t PRODUCERS = 256, PACKETS_EACH = 8, PACKETS = PRODUCERS * PACKETS_EACH, BINS = 256;

// OpenCL 2 required these features. OpenCL 3.0 made each optional, and added a query for it.
static bool supports(cl_device_id device, cl_device_info feature) {
    const int version = device_version(device);
    if (version < 300) return version >= 200;
    cl_bool answer = CL_FALSE;
    CL_CHECK(clGetDeviceInfo(device, feature, sizeof(answer), &answer, nullptr));
    return answer;
}

static double next_uniform(cl_uint* state) {
    *state = cl_uint(cl_ulong(*state) * 16807 % 2147483647);
    return ldexp((*state >> 8) + 1, -23);
}

static std::vector<double> noise_on_host(const std::vector<cl_uint>& seeds) {
    std::vector<double> noise;
    for (cl_uint state : seeds) {
        for (size_t i = 0; i < PACKETS_EACH; i++) {
            const double radius = sqrt(-2 * log(next_uniform(&state)));
            const double angle = 2 * acos(-1.0) * next_uniform(&state);
            noise.push_back(radius * cos(angle));
            noise.push_back(radius * sin(angle));
        }
    }
    return noise;
}

// The device's log, sqrt and cospi are a few bits off, so a value very near to the edge between
// two bins may fall on either side. No other value may.
static bool bins_match(const std::vector<cl_uint>& bins, const std::vector<double>& noise) {
    const double margin = 1e-5;
    size_t below = 0;
    for (size_t bin = 0; bin < BINS; bin++) {
        const double edge = -10 + 20 * double(bin + 1) / BINS;
        size_t fewest = 0, most = 0;
        for (const double value : noise) {
            fewest += value < edge - margin;
            most += value < edge + margin;
        }
        below += bins[bin];
        if (below < fewest || below > most) {
            return expect(false, "up to bin %zu: expected %zu values, got %zu", bin, fewest, below);
        }
    }
    return true;
}

static void print_bell_curve(const std::vector<cl_uint>& bins) {
    const size_t bins_a_row = 8;
    for (size_t first = 88; first < 168; first += bins_a_row) {
        cl_uint count = 0;
        for (size_t bin = first; bin < first + bins_a_row; bin++) count += bins[bin];
        const std::string bar(count / 25, '#');
        printf("from %6.3f %4u %s\n", -10 + 20 * double(first) / BINS, count, bar.c_str());
    }
}

int main(int argc, char** argv) {
    size_t seed = 1;
    parse_args(argc, argv, {seed_option(&seed)});

    cl_device_id device = create_device();
    if (!supports(device, CL_DEVICE_PIPE_SUPPORT)) skip("the device has no pipes");
    if (!supports(device, CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT)) {
        skip("the device has no work-group functions");
    }

    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue out_queue = clCreateCommandQueueWithProperties(context, device, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueueWithProperties");
    cl_command_queue in_queue = clCreateCommandQueueWithProperties(context, device, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueueWithProperties");
    cl_program program =
        build_program(context, device, "ch18_modern/pipes.cl", modern_language_option(device));
    cl_kernel produce = clCreateKernel(program, "produce", &err);
    CL_CHECK_ERR(err, "clCreateKernel");
    cl_kernel consume = clCreateKernel(program, "consume", &err);
    CL_CHECK_ERR(err, "clCreateKernel");

    std::vector<cl_uint> seeds = random_uints(PRODUCERS, seed), bins(BINS);
    for (cl_uint& state : seeds) state = state % 2147483646 + 1;  // the generator's range
    cl_uint received = 0;
    const cl_mem_flags copied = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    const size_t seed_bytes = PRODUCERS * sizeof(cl_uint), bin_bytes = BINS * sizeof(cl_uint);
    cl_mem seed_buf = clCreateBuffer(context, copied, seed_bytes, seeds.data(), &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem bin_buf = clCreateBuffer(context, copied, bin_bytes, bins.data(), &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem received_buf = clCreateBuffer(context, copied, sizeof(received), &received, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    cl_mem pipe = clCreatePipe(context, 0, sizeof(cl_float2), PACKETS, nullptr, &err);
    CL_CHECK_ERR(err, "clCreatePipe");

    // The host can ask for a pipe's shape, but not for its packets or how many it holds now.
    cl_uint packet_bytes = 0, room = 0;
    CL_CHECK(clGetPipeInfo(pipe, CL_PIPE_PACKET_SIZE, sizeof(cl_uint), &packet_bytes, nullptr));
    CL_CHECK(clGetPipeInfo(pipe, CL_PIPE_MAX_PACKETS, sizeof(cl_uint), &room, nullptr));
    printf("the pipe has room for %u packets of %u bytes\n", room, packet_bytes);

    CL_CHECK(clSetKernelArg(produce, 0, sizeof(cl_mem), &seed_buf));
    CL_CHECK(clSetKernelArg(produce, 1, sizeof(cl_mem), &pipe));
    const size_t producer_group = work_group_size(produce, device, 64);
    cl_event produced;
    CL_CHECK(clEnqueueNDRangeKernel(out_queue, produce, 1, nullptr, &PRODUCERS, &producer_group, 0,
                                    nullptr, &produced));
    CL_CHECK(clFlush(out_queue));  // before another queue waits for one of its events

    // Packets are only sure to be visible once the kernel that wrote them has ended.
    CL_CHECK(clSetKernelArg(consume, 0, sizeof(cl_mem), &pipe));
    CL_CHECK(clSetKernelArg(consume, 1, sizeof(cl_mem), &bin_buf));
    CL_CHECK(clSetKernelArg(consume, 2, sizeof(cl_mem), &received_buf));
    const size_t consumer_group = work_group_size(consume, device, 64);
    CL_CHECK(clEnqueueNDRangeKernel(in_queue, consume, 1, nullptr, &PACKETS, &consumer_group, 1,
                                    &produced, nullptr));
    CL_CHECK(clEnqueueReadBuffer(in_queue, bin_buf, CL_BLOCKING, 0, bin_bytes, bins.data(), 0,
                                 nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(in_queue, received_buf, CL_BLOCKING, 0, sizeof(received),
                                 &received, 0, nullptr, nullptr));
    printf("%u packets of two values went through the pipe\n", received);
    print_bell_curve(bins);

    CL_CHECK(clReleaseEvent(produced));
    CL_CHECK(clReleaseMemObject(pipe));
    CL_CHECK(clReleaseMemObject(received_buf));
    CL_CHECK(clReleaseMemObject(bin_buf));
    CL_CHECK(clReleaseMemObject(seed_buf));
    CL_CHECK(clReleaseKernel(consume));
    CL_CHECK(clReleaseKernel(produce));
    CL_CHECK(clReleaseProgram(program));
    CL_CHECK(clReleaseCommandQueue(in_queue));
    CL_CHECK(clReleaseCommandQueue(out_queue));
    CL_CHECK(clReleaseContext(context));

    const bool has_our_shape = room == PACKETS && packet_bytes == sizeof(cl_float2);
    return report(expect(has_our_shape, "the pipe is not of the size that was asked for") &&
                  expect(received == PACKETS, "expected %zu packets, got %u", PACKETS, received) &&
                  bins_match(bins, noise_on_host(seeds)));
}
