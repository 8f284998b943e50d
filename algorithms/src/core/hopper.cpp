#include "hopper.h"

#include <string.h>

#include "program_binary.h"

namespace ocia::detail {

static const char TARGET[] = ".target sm_90", GROUP_SIZE[] = ".reqntid";
static const char HIDING_MARK[] = "//sm_90a";  // ON_HOPPER in hopper.cl

static void replace_all(std::string* text, const char* old, const std::string& fresh) {
    for (size_t at = text->find(old); at != text->npos; at = text->find(old, at + fresh.size())) {
        text->replace(at, strlen(old), fresh);
    }
}

cl_program build_again_for_hopper(const Target& target, cl_program first_build,
                                  size_t most_registers) {
    // NVIDIA's binary is PTX, as text.
    std::string ptx = binary_of(first_build, target.device);
    const size_t directive = ptx.find(TARGET);
    if (directive == std::string::npos) return nullptr;
    const size_t end = directive + strlen(TARGET);
    if (ptx[end] != 'a') ptx.insert(end, "a");
    replace_all(&ptx, HIDING_MARK, "");
    // Before each kernel's group size. The assembler would ignore a limit in the build options.
    const std::string limit = ".maxnreg " + std::to_string(most_registers) + "\n" + GROUP_SIZE;
    if (most_registers > 0) replace_all(&ptx, GROUP_SIZE, limit);
    return build_binary(target, ptx, "");
}

}  // namespace ocia::detail
