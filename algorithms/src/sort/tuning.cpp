#include "sort_plan.h"

namespace ocia::detail {

// On a GPU, merge makes at most 3 launches for this many keys, and a radix sort 6 or more.
size_t max_count_to_merge(const DeviceTraits& device) {
    return device.is_cpu ? 0 : 65536;
}

// The item's loops have up to 16 turns a key.
size_t max_count_for_one_item(const DeviceTraits& device) {
    return device.cuts_long_loops ? 2048 : 8192;
}

std::vector<Row> sort_table(const DeviceTraits& device, const SortProblem& problem) {
    // A tile's keys and values have to fit local memory.
    const size_t key_size = element_size(problem.key_type);
    const size_t pair_size = key_size + (problem.has_values ? sizeof(cl_uint) : 0);
    const Tuning nvidia = {256, pair_size == 12 ? 12 : 128 / pair_size};
    const Tuning local_sort = {128, 64 / key_size};
    // Smaller tiles are sorted sooner, which pays while it adds no launch.
    const bool suits_small_tiles =
        !device.is_cpu && problem.max_count > 768 && problem.max_count <= 4096;
    return {
        {device.is_cpu, "cpu"},
        {suits_small_tiles, "merge", {256, 1}},
        {problem.max_count <= max_count_to_merge(device), "merge"},
        {device.nvidia_generation >= 7, "one_sweep", nvidia},
        {device.nvidia_generation >= 7, "warp_votes", nvidia},
        {true, "local_sort", local_sort},
        {true, "runs"},
        {true, "merge"},
    };
}

}  // namespace ocia::detail
