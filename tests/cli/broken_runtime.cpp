// An OpenCL runtime that loads, and dies when the loader first calls it.

#include <signal.h>

extern "C" void* clGetExtensionFunctionAddress(const char*) {
    raise(SIGKILL);  // leaves no core file, and no sanitizer can catch it
    return nullptr;
}
