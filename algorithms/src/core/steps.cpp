#include "steps.h"

#include <string.h>

#include "hopper.h"
#include "kernel_files.h"

namespace ocia::detail {

Step public_step(const StepBase& step) {
    return {step.name,
            step.idea,
            files_behind(step.file),
            step.tuning.group_size,
            step.tuning.per_item,
            step.nvidia_generation};
}

static bool fits(const StepBase& step, const Tuning& tuning, const DeviceTraits& device) {
    return tuning.group_size <= device.max_group_size &&
           (!step.local_bytes || step.local_bytes(tuning) <= device.local_bytes);
}

Tuning tuning_for(const StepBase& step, const std::vector<Row>& rows, const DeviceTraits& device) {
    Tuning tuning = step.tuning;
    for (const Row& row : rows) {
        if (!row.applies || strcmp(row.step, step.name) != 0) continue;
        for (const auto field : {&Tuning::group_size, &Tuning::per_item, &Tuning::item_rows,
                                 &Tuning::digit_bits, &Tuning::tile_side}) {
            if (row.tuning.*field != 0) tuning.*field = row.tuning.*field;
        }
        break;
    }
    if (step.nvidia_generation > 0) return tuning;
    while (tuning.group_size > step.min_group_size && !fits(step, tuning, device)) {
        tuning.group_size /= 2;
    }
    return tuning;
}

std::string device_obstacle(const StepBase& step, const Tuning& tuning,
                            const DeviceTraits& device) {
    if (strcmp(step.listed_name, "cpu") == 0 && !device.runs_cpu_steps) return "runs only on CPUs";
    if (step.needs_hopper && device.nvidia_generation != HOPPER) {
        return "needs NVIDIA's driver and compute capability 9.0";
    }
    if (device.nvidia_generation < step.nvidia_generation) {
        return "needs NVIDIA's driver and compute capability " +
               std::to_string(step.nvidia_generation) + ".0 or later";
    }
    if (fits(step, tuning, device)) return "";
    if (tuning.group_size > device.max_group_size) {
        return "needs work-groups of " + std::to_string(tuning.group_size) +
               ", and the device allows " + std::to_string(device.max_group_size);
    }
    return "needs " + std::to_string(step.local_bytes(tuning)) +
           " bytes of local memory, and the device has " + std::to_string(device.local_bytes);
}

void require_step(cl_int* status, const std::vector<Step>& steps, const char* name) {
    std::string choices;
    for (size_t i = 0; i < steps.size(); i++) {
        if (strcmp(steps[i].name, name) == 0) return;
        choices += (i > 0 ? ", " : "") + std::string(steps[i].name);
    }
    require(status, false, CL_INVALID_VALUE, "there is no step \"%.100s\"; the choices are %s",
            name, choices.c_str());
}

}  // namespace ocia::detail
