#include "hopper.h"

#include <string.h>

#include "program_binary.h"

namespace ocia::detail {

static const char TARGET[] = ".target sm_90";
static const char HIDING_MARK[] = "//sm_90a";  // ON_HOPPER in hopper.cl

cl_program build_again_for_hopper(const Target& target, cl_program first_build, const std::string& options) {
    // NVIDIA's binary is PTX, as text.
    std::string ptx = binary_of(first_build, target.device);
    const size_t directive = ptx.find(TARGET);
    if (directive == std::string::npos) return nullptr;
    const size_t end = directive + strlen(TARGET);
    if (ptx[end] != 'a') ptx.insert(end, "a");
    for (size_t at = ptx.find(HIDING_MARK); at != ptx.npos; at = ptx.find(HIDING_MARK, at)) {
        ptx.erase(at, strlen(HIDING_MARK));
    }
    return build_binary(target, ptx, options);
}

}  // namespace ocia::detail
