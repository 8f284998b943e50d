// Compiles the chapters' kernels in one context, so that the samples find them in the cache.
//
// PoCL takes a second or two to read its built-in library in every process that compiles anything,
// which is several times what a kernel takes.

#include <filesystem>

#include "ocia.h"

namespace fs = std::filesystem;

static bool compiles(cl_context context, cl_device_id device, const fs::path& file) {
    const std::string source = read_kernel_source(fs::absolute(file).string().c_str());
    const char* text = source.c_str();
    cl_int err;
    cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateProgramWithSource");
    err = clBuildProgram(program, 1, &device, "", nullptr, nullptr);
    CL_CHECK(clReleaseProgram(program));
    return err == CL_SUCCESS;
}

int main() {
    cl_int err;
    cl_device_id device = create_device();
    cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &err);
    CL_CHECK_ERR(err, "clCreateContext");

    // A file that needs options fails here, and is left to its sample.
    int compiled = 0;
    for (const fs::directory_entry& folder : fs::directory_iterator(kernel_folder())) {
        if (folder.path().filename().string().rfind("ch", 0) != 0) continue;
        for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
            if (file.path().extension() == ".cl" && compiles(context, device, file)) compiled++;
        }
    }
    CL_CHECK(clReleaseContext(context));
    printf("%d files compile with no options\n", compiled);
    return report(compiled > 0);
}
