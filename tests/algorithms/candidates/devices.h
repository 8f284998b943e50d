// For tests of which steps each kind of device is offered, in order. No device is needed.
#pragma once

#include <gtest/gtest.h>

#include "../../../algorithms/src/core/steps.h"

namespace ocia::detail {

inline DeviceTraits gpu(size_t units, size_t max_group, size_t local_kib, int generation = 0) {
    DeviceTraits traits;
    traits.compute_units = units;
    traits.max_group_size = max_group;
    traits.local_bytes = local_kib * 1024;
    traits.nvidia_generation = generation;
    return traits;
}

inline DeviceTraits cpu(bool cuts_long_loops) {
    DeviceTraits traits = gpu(2, 4096, 512);
    traits.is_cpu = traits.runs_cpu_steps = true;
    traits.cuts_long_loops = cuts_long_loops;
    return traits;
}

inline const DeviceTraits H100 = gpu(132, 1024, 48, 9), T4 = gpu(40, 1024, 48, 7);
inline const DeviceTraits A100 = gpu(108, 1024, 48, 8), B200 = gpu(148, 1024, 48, 10);
inline const DeviceTraits M1 = gpu(8, 256, 32), TINY = gpu(1, 16, 16);
inline const DeviceTraits POCL = cpu(false), LLVMPIPE = cpu(true);

// Each candidate as "name:group size x elements an item", or else why there is none.
template <typename AlgorithmStep>
std::string offer(const Ladder<AlgorithmStep>& ladder, const DeviceTraits& device,
                  const typename AlgorithmStep::Problem& problem, const char* wanted = BEST_STEP) {
    cl_int status = CL_SUCCESS;
    std::string text;
    for (const auto& [index, tuning] : ladder.candidates(device, problem, wanted, &status)) {
        text += (text.empty() ? "" : " ") + std::string(ladder.steps[index].name) + ":" +
                std::to_string(tuning.group_size) + "x" + std::to_string(tuning.per_item);
    }
    return status == CL_SUCCESS ? text : algorithm_failure();
}

}  // namespace ocia::detail
