// Compiles kernel files with no options, all in one context, to fill the runtime's cache.

#include "ocia.h"

int main(int argc, char** argv) {
    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");

    int compiled = 0;
    for (int i = 1; i < argc; i++) {
        const std::string source = read_kernel_source(argv[i]);
        const char* text = source.c_str();
        cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, &err);
        CL_CHECK_ERR(err, "clCreateProgramWithSource");
        // A file that needs options fails here, and is left to its sample.
        if (clBuildProgram(program, 1, &device, "", nullptr, nullptr) == CL_SUCCESS) compiled++;
        CL_CHECK(clReleaseProgram(program));
    }
    CL_CHECK(clReleaseContext(context));
    printf("%d of %d files compile with no options\n", compiled, argc - 1);
    return EXIT_PASSED;
}
