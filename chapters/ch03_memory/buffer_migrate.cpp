// buffer_migrate: move a buffer to each device of a context in turn, and then to the host.
//
// A buffer belongs to a context, and the runtime moves it to whichever device needs it next.
// Migrating asks for that move early, so that it can overlap other work. The contents stay.
// Try: POCL_DEVICES="pthread pthread" gives PoCL two devices.

#include "ocia.h"

// All the devices on this one's platform that are of its type: every GPU of one maker, say.
static cl_context create_context_of_its_kind(cl_device_id device) {
    cl_platform_id platform = nullptr;
    cl_device_type type = 0;
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(platform), &platform, nullptr));
    CL_CHECK(clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof(type), &type, nullptr));
    type &= ~cl_device_type(CL_DEVICE_TYPE_DEFAULT);

    // With no device to go by, the call has to be told the platform.
    const cl_context_properties properties[] = {
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform), 0};
    cl_int err;
    cl_context context = clCreateContextFromType(properties, type, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContextFromType");
    return context;
}

static std::vector<cl_device_id> devices_of(cl_context context) {
    size_t bytes = 0;
    CL_CHECK(clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, nullptr, &bytes));
    std::vector<cl_device_id> devices(bytes / sizeof(cl_device_id));
    CL_CHECK(clGetContextInfo(context, CL_CONTEXT_DEVICES, bytes, devices.data(), nullptr));
    return devices;
}

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id chosen = create_device();
    cl_context context = create_context_of_its_kind(chosen);
    const std::vector<cl_device_id> devices = devices_of(context);
    std::vector<cl_command_queue> queues;
    bool has_chosen = false;
    for (cl_device_id device : devices) {
        queues.push_back(clCreateCommandQueue(context, device, 0, &err));
        CL_CHECK_ERR(err, "clCreateCommandQueue");
        has_chosen |= device == chosen;
    }

    // A guest book: the host has signed the first place, and each device signs one more.
    std::vector<cl_int> book(1 + devices.size());
    book[0] = 100;
    std::vector<cl_int> expected = book;
    const size_t bytes = book.size() * sizeof(cl_int);
    cl_mem book_buf =
        clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, book.data(), &err);
    CL_CHECK_ERR(err, "clCreateBuffer");

    for (size_t i = 0; i < devices.size(); i++) {
        // With no flags, the buffer goes to the device of the queue.
        CL_CHECK(clEnqueueMigrateMemObjects(queues[i], 1, &book_buf, 0, 0, nullptr, nullptr));
        const cl_int signature = cl_int(101 + i);
        CL_CHECK(clEnqueueFillBuffer(queues[i], book_buf, &signature, sizeof(signature),
                                     (1 + i) * sizeof(cl_int), sizeof(cl_int), 0, nullptr,
                                     nullptr));
        // Queues know nothing of each other, and only one may change the buffer at a time.
        CL_CHECK(clFinish(queues[i]));
        printf("signed on %s\n", device_string(devices[i], CL_DEVICE_NAME).c_str());
        expected[1 + i] = signature;
    }

    // Any queue of the context can bring it home.
    CL_CHECK(clEnqueueMigrateMemObjects(queues[0], 1, &book_buf, CL_MIGRATE_MEM_OBJECT_HOST, 0,
                                        nullptr, nullptr));
    CL_CHECK(clEnqueueReadBuffer(queues[0], book_buf, CL_BLOCKING, 0, bytes, book.data(), 0,
                                 nullptr, nullptr));
    printf("back on the host:");
    for (const cl_int signature : book) printf(" %d", signature);
    printf("\n");

    CL_CHECK(clReleaseMemObject(book_buf));
    for (cl_command_queue queue : queues) CL_CHECK(clReleaseCommandQueue(queue));
    CL_CHECK(clReleaseContext(context));

    return report(expect(has_chosen, "the context lacks the device whose type it was given") &&
                  all_equal(book.data(), expected.data(), book.size()));
}
