// retain_release: share one object of each kind between two owners, each with its own reference.
//
// Copying a handle adds no reference, and neither does getting one from a clGet...Info call. Code
// that keeps a handle retains it, and then the owners may release theirs in any order.
// Try: remove one of the retains, and run under the check layer (docs/checks.md).

#include <algorithm>

#include "ocia.h"

struct Objects {
    cl_device_id device;
    cl_command_queue queue;
    cl_program program;
    cl_kernel kernel;
    cl_mem buffer;
    cl_event event;
    cl_sampler sampler;  // null on a device without images
};

enum Kind { DEVICE, QUEUE, PROGRAM, KERNEL, BUFFER, EVENT, SAMPLER, KINDS };
static const char* const NAMES[KINDS] = {"device", "queue", "program", "kernel",
                                         "buffer", "event", "sampler"};

// Only a part of a device is counted. Retaining or releasing a whole one does nothing.
static cl_device_id part_or_whole(cl_device_id device) {
    cl_device_partition_property ways[16] = {};
    cl_uint most_parts = 0;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_PARTITION_PROPERTIES, sizeof(ways), ways, nullptr));
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_PARTITION_MAX_SUB_DEVICES, sizeof(most_parts),
                             &most_parts, nullptr));
    const bool splits_by_counts = std::count(ways, ways + 16, CL_DEVICE_PARTITION_BY_COUNTS) > 0;
    if (most_parts < 2 || !splits_by_counts) return device;

    const cl_device_partition_property one_unit[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1,
                                                     CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
    cl_device_id part = nullptr;
    CL_CHECK(clCreateSubDevices(device, one_unit, 1, &part, nullptr));
    return part;
}

static Objects create_objects(cl_context context, cl_device_id device) {
    Objects made = {};
    cl_int err;
    made.device = part_or_whole(device);
    made.queue = clCreateCommandQueue(context, device, 0, &err);
    CL_CHECK_ERR(err, "clCreateCommandQueue");
    made.buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof(cl_int), nullptr, &err);
    CL_CHECK_ERR(err, "clCreateBuffer");
    made.event = clCreateUserEvent(context, &err);
    CL_CHECK_ERR(err, "clCreateUserEvent");
    CL_CHECK(clSetUserEventStatus(made.event, CL_COMPLETE));

    cl_bool has_images = CL_FALSE;
    CL_CHECK(
        clGetDeviceInfo(device, CL_DEVICE_IMAGE_SUPPORT, sizeof(has_images), &has_images, nullptr));
    if (has_images) {
        made.sampler = clCreateSampler(context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST, &err);
        CL_CHECK_ERR(err, "clCreateSampler");
    }

    made.program = build_program(context, device, "ch02_host_objects/retain_release.cl");
    made.kernel = clCreateKernel(made.program, "never_launched", &err);
    CL_CHECK_ERR(err, "clCreateKernel");
    return made;
}

static Objects retain_objects(const Objects& objects) {
    CL_CHECK(clRetainDevice(objects.device));
    CL_CHECK(clRetainCommandQueue(objects.queue));
    CL_CHECK(clRetainProgram(objects.program));
    CL_CHECK(clRetainKernel(objects.kernel));
    CL_CHECK(clRetainMemObject(objects.buffer));
    CL_CHECK(clRetainEvent(objects.event));
    if (objects.sampler) CL_CHECK(clRetainSampler(objects.sampler));
    return objects;
}

static void release_objects(const Objects& objects) {
    if (objects.sampler) CL_CHECK(clReleaseSampler(objects.sampler));
    CL_CHECK(clReleaseEvent(objects.event));
    CL_CHECK(clReleaseMemObject(objects.buffer));
    CL_CHECK(clReleaseKernel(objects.kernel));
    CL_CHECK(clReleaseProgram(objects.program));
    CL_CHECK(clReleaseCommandQueue(objects.queue));
    CL_CHECK(clReleaseDevice(objects.device));
}

// A runtime may count its own references too, such as a kernel's hold on its program.
static std::vector<cl_uint> reference_counts(const Objects& of) {
    std::vector<cl_uint> count(KINDS);
    const size_t size = sizeof(cl_uint);
    CL_CHECK(clGetDeviceInfo(of.device, CL_DEVICE_REFERENCE_COUNT, size, &count[DEVICE], nullptr));
    CL_CHECK(
        clGetCommandQueueInfo(of.queue, CL_QUEUE_REFERENCE_COUNT, size, &count[QUEUE], nullptr));
    CL_CHECK(
        clGetProgramInfo(of.program, CL_PROGRAM_REFERENCE_COUNT, size, &count[PROGRAM], nullptr));
    CL_CHECK(clGetKernelInfo(of.kernel, CL_KERNEL_REFERENCE_COUNT, size, &count[KERNEL], nullptr));
    CL_CHECK(clGetMemObjectInfo(of.buffer, CL_MEM_REFERENCE_COUNT, size, &count[BUFFER], nullptr));
    CL_CHECK(clGetEventInfo(of.event, CL_EVENT_REFERENCE_COUNT, size, &count[EVENT], nullptr));
    if (of.sampler) {
        CL_CHECK(clGetSamplerInfo(of.sampler, CL_SAMPLER_REFERENCE_COUNT, size, &count[SAMPLER],
                                  nullptr));
    }
    return count;
}

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");

    const Objects first = create_objects(context, device);
    const std::vector<cl_uint> at_first = reference_counts(first);
    const Objects second = retain_objects(first);
    const std::vector<cl_uint> shared = reference_counts(second);
    release_objects(first);  // the objects live on, for the second owner
    const std::vector<cl_uint> at_last = reference_counts(second);

    bool passed = true;
    printf("         created  retained  released\n");
    for (int kind = 0; kind < KINDS; kind++) {
        if (kind == SAMPLER && !second.sampler) continue;
        printf("%-8s %7u %9u %9u\n", NAMES[kind], at_first[kind], shared[kind], at_last[kind]);
        const cl_uint step = kind == DEVICE && second.device == device ? 0 : 1;
        passed &= expect(shared[kind] == at_first[kind] + step && at_last[kind] == at_first[kind],
                         "expected the %s's count to go up by %u and back", NAMES[kind], step);
    }

    release_objects(second);
    CL_CHECK(clReleaseContext(context));

    return report(passed);
}
