// Into how many parts a plan splits each sum.

#include <math.h>

#include <algorithm>

#include "tiles.h"

namespace ocia::detail {

// A GPU runs its groups in waves, and a last wave that is not full wastes time. This gives the
// number of parts, from `least` on, with which the waves end soonest. Times count values of k.
static size_t parts_for_waves(const GemmStep& step, uint64_t groups, size_t wave, size_t k,
                              size_t least) {
    const double start_and_end = step.packs ? 768 : 256, launch = 256;  // of a group; of add_parts
    const auto time_of = [&](size_t parts) {
        const double waves = ceil(double(groups) * double(parts) / double(wave));
        return waves * (double(k) / double(parts) + start_and_end) + (parts > 1 ? launch : 0);
    };
    size_t best = least;
    for (size_t waves = 1; waves <= 4; waves++) {
        const size_t parts = std::min(size_t(waves * wave / groups), most_parts_on_gpu(k));
        if (parts > least && time_of(parts) < time_of(best)) best = parts;
    }
    return best;
}

// A launch takes longer on a CPU, so it splits only long sums, and only if most cores would idle.
static size_t parts_for_cores(uint64_t groups, size_t wave, size_t k) {
    return k < 1024 || 4 * groups > wave ? 1 : std::min(size_t(wave / groups), k / 256);
}

// A sum is split if it is too long for one work-group, or if C has too few tiles to fill the
// device.
size_t gemm_part_length(const DeviceTraits& device, const GemmProblem& problem,
                        const GemmStep& step, GemmTile tile) {
    const size_t k = problem.k;
    size_t parts = k > step.longest_sum ? divide_up(k, step.longest_sum / 2) : 1;

    if (device.cuts_long_loops) {
        const size_t other_turns = 16384;
        const size_t longest = (MAX_LOOP_TURNS - other_turns) / step.turns_per_k;
        parts = std::max(parts, divide_up(k, longest / PACK_SIDE * PACK_SIDE));
    }

    const uint64_t groups = tiles_of(problem, tile);
    const size_t wave = step.groups_per_unit(tile) * device.compute_units;
    if (groups > 0) {
        parts = device.is_cpu ? std::max(parts, parts_for_cores(groups, wave, k))
                              : parts_for_waves(step, groups, wave, k, parts);
    }
    return parts <= 1 ? k : next_multiple(divide_up(k, parts), PACK_SIDE);
}

}  // namespace ocia::detail
