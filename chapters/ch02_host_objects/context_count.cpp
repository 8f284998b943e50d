// context_count: watch the reference count of a context through a retain and a release.
//
// Creating an object counts as the first reference. The release that takes the count to zero
// destroys it. Queues, programs, kernels, buffers and events all work this way.
// Try: create a command queue before the first count. Some runtimes count its hold on the context.

#include "ocia.h"

// Good for hunting leaks, but not for a program's logic: another thread may change it at any time.
static cl_uint reference_count(cl_context context) {
    cl_uint count = 0;
    CL_CHECK(clGetContextInfo(context, CL_CONTEXT_REFERENCE_COUNT, sizeof(count), &count, nullptr));
    return count;
}

int main(int argc, char** argv) {
    parse_args(argc, argv);

    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");
    cl_uint counts[3];
    counts[0] = reference_count(context);
    printf("after clCreateContext:  %u\n", counts[0]);

    // Code that keeps a context it was given does this, so that the caller may release its own.
    CL_CHECK(clRetainContext(context));
    counts[1] = reference_count(context);
    printf("after clRetainContext:  %u\n", counts[1]);

    CL_CHECK(clReleaseContext(context));
    counts[2] = reference_count(context);
    printf("after clReleaseContext: %u\n", counts[2]);

    // The last release. From here on the handle must not be used, even to ask for its count.
    CL_CHECK(clReleaseContext(context));

    const cl_uint expected[3] = {1, 2, 1};
    return report(all_equal(counts, expected, 3));
}
