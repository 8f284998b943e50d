// multi_device: split one job over all devices of all platforms, in proportion to their speed.
//
// A context cannot span platforms, so each device gets its own, with its own queue, program and
// buffer. The host starts them all before it waits for any.
// Try: --sub-devices, or --size 1 to leave a device with nothing to do.

#include <math.h>

#include <algorithm>

#include "ocia.h"
#include "ocia_devices.h"

struct Worker {
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_program program;
    cl_kernel kernel;
    cl_mem buffer;
    double speed;  // numbers a millisecond
};

static cl_uint scramble(cl_uint x) {
    for (int round = 0; round < 256; round++) x = (x ^ (x >> 15)) * 2654435761u;
    return x;
}

static std::vector<cl_device_id> all_usable_devices() {
    std::vector<cl_device_id> devices;
    for (const DeviceEntry& entry : require_devices().devices) {
        if (entry.usable) devices.push_back(entry.id);
    }
    if (devices.empty()) fail("no OpenCL device is available and has a compiler");
    return devices;
}

// Each part gets half of the compute units. Unlike a whole device, a part has to be released.
static std::vector<cl_device_id> halves_of(cl_device_id device) {
    cl_device_partition_property ways[16] = {};
    cl_uint units = 0;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_PARTITION_PROPERTIES, sizeof(ways), ways, nullptr));
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof(units), &units, nullptr));
    if (units < 2 || std::count(ways, ways + 16, CL_DEVICE_PARTITION_EQUALLY) == 0) {
        skip("the device cannot be split into equal sub-devices; most CPUs can (--device cpu)");
    }

    const cl_device_partition_property how[] = {CL_DEVICE_PARTITION_EQUALLY,
                                                cl_device_partition_property(units / 2), 0};
    cl_uint count = 0;
    CL_CHECK(clCreateSubDevices(device, how, 0, nullptr, &count));
    std::vector<cl_device_id> parts(count);
    CL_CHECK(clCreateSubDevices(device, how, count, parts.data(), nullptr));
    return parts;
}

static Worker create_worker(cl_device_id device, size_t size) {
    cl_int err;
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    cl_program program = build_program(context, device, "ch10_reduction/multi_device.cl");
    cl_kernel kernel = clCreateKernel(program, "scramble", &err);
    CL_CHECK_ERR(err, "clCreateKernel");
    // Its share is not known yet, and may be the whole job.
    const size_t bytes = size * sizeof(cl_uint);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    return {device, context, queue, program, kernel, buffer, 0};
}

static void release_worker(const Worker& worker) {
    CL_CHECK(clReleaseMemObject(worker.buffer));
    CL_CHECK(clReleaseKernel(worker.kernel));
    CL_CHECK(clReleaseProgram(worker.program));
    CL_CHECK(clReleaseCommandQueue(worker.queue));
    CL_CHECK(clReleaseContext(worker.context));
    CL_CHECK(clReleaseDevice(worker.device));  // does nothing to a whole device
}

// Returns at once. When the event completes, `count` results have arrived from results[first] on.
static cl_event start(const Worker& worker, cl_uint first, cl_uint count, cl_uint* results) {
    CL_CHECK(clSetKernelArg(worker.kernel, 0, sizeof(cl_mem), &worker.buffer));
    CL_CHECK(clSetKernelArg(worker.kernel, 1, sizeof(first), &first));
    CL_CHECK(clSetKernelArg(worker.kernel, 2, sizeof(count), &count));
    const size_t local_size = work_group_size(worker.kernel, worker.device, 64);
    const size_t global_size = round_up(count, local_size);
    CL_CHECK(clEnqueueNDRangeKernel(worker.queue, worker.kernel, 1, nullptr, &global_size,
                                    &local_size, 0, nullptr, nullptr));
    cl_event arrived;
    CL_CHECK(clEnqueueReadBuffer(worker.queue, worker.buffer, CL_NON_BLOCKING, 0,
                                 count * sizeof(cl_uint), results + first, 0, nullptr, &arrived));
    // Without this a runtime may hold the commands back until the host waits for them.
    CL_CHECK(clFlush(worker.queue));
    return arrived;
}

// One event at a time, because a wait list cannot mix contexts.
static void finish(cl_event arrived) {
    CL_CHECK(clWaitForEvents(1, &arrived));
    CL_CHECK(clReleaseEvent(arrived));
}

// By the host's clock, so that the way back over a bus or a network counts too.
static double measure_speed(const Worker& worker, cl_uint count) {
    std::vector<cl_uint> results(count);
    double best_ms = INFINITY;
    for (int trial = 0; trial < 3; trial++) {  // the first launch may still have to compile
        const double begin = now_ms();
        finish(start(worker, 0, count, results.data()));
        best_ms = std::min(best_ms, now_ms() - begin);
    }
    return count / std::max(best_ms, 1e-6);
}

int main(int argc, char** argv) {
    size_t size = 1 << 18;
    bool use_parts = false;
    parse_args(argc, argv,
               {count_option("--size", &size, "numbers to scramble", 1, 1 << 30),
                flag_option("--sub-devices", &use_parts, "use the parts of one device instead")});

    std::vector<cl_device_id> devices;
    if (use_parts) {
        devices = halves_of(create_device());
    } else if (!requested_device().empty()) {
        devices.assign(1, create_device());
    } else {
        devices = all_usable_devices();
    }
    for (cl_device_id device : devices) require_memory(device, 1, size, sizeof(cl_uint));

    std::vector<Worker> workers;
    double total_speed = 0;
    for (cl_device_id device : devices) {
        Worker worker = create_worker(device, size);
        worker.speed = measure_speed(worker, cl_uint(size / 8 + 1));
        total_speed += worker.speed;
        workers.push_back(worker);
    }

    // Rounding where each share ends, not how long it is, makes the shares add up to the job.
    std::vector<cl_uint> results(size);
    std::vector<cl_event> arrivals;
    double speed_so_far = 0;
    cl_uint first = 0;
    for (const Worker& worker : workers) {
        speed_so_far += worker.speed;
        const cl_uint end = cl_uint(round(double(size) * speed_so_far / total_speed));
        const cl_uint share = end - first;
        // An empty launch is an error before OpenCL 2.1.
        if (share > 0) arrivals.push_back(start(worker, first, share, results.data()));
        printf("share of %u, at %.0f a millisecond: %s\n", share, worker.speed,
               device_string(worker.device, CL_DEVICE_NAME).c_str());
        first = end;
    }
    for (cl_event arrived : arrivals) finish(arrived);
    printf("%zu numbers; the last becomes %u\n", size, results.back());

    for (const Worker& worker : workers) release_worker(worker);

    std::vector<cl_uint> expected(size);
    for (size_t i = 0; i < size; i++) expected[i] = scramble(cl_uint(i + 1));
    return report(all_equal(results.data(), expected.data(), size));
}
