#include "../core/hopper.h"
#include "fft_plan.h"

namespace ocia::detail {

ProblemKey FftProblem::key() const {
    std::string kind = is_real ? "fft real" : "fft";
    if (!is_power_of_two(length * rows)) {
        kind += largest_prime_factor(length * rows) <= 13 ? " smooth" : " bluestein";
    }
    if (rows == 1) return {kind, {length, max_batch}};
    return {kind + " 2d", {rows, length, max_batch}};
}

std::vector<Row> fft_table(const DeviceTraits& device, const FftProblem& problem) {
    // Below 128 points, an item of `constants` uses only a part of each cache line that it touches.
    const bool suits_radix_16 = problem.is_complex_1d() && is_power_of_two(problem.length) &&
                                problem.length >= (device.is_cpu ? 64 : 128);
    const Tuning usual = mixed_radix_tile(device, problem, USUAL_TILE);
    const Tuning large = mixed_radix_tile(device, problem, LARGEST_TILE);
    const bool needs_large_tile = large.group_size * large.per_item > USUAL_TILE;
    // `constants` has tiles of 8 columns, and so needs a third pass sooner.
    const bool takes_two_passes = problem.length > (1 << 18) && problem.length <= (1 << 20);
    // cpu_mixed is the faster, but is compiled for each pass. One program of `cpu` does any length.
    const bool is_brief = double(problem.length) * double(problem.max_batch) < 0x1p18;
    return {
        {device.is_cpu && suits_radix_16 && is_brief, "cpu"},
        {device.is_cpu, "cpu_mixed"},
        {device.is_cpu && suits_radix_16, "cpu"},
        {device.nvidia_generation == HOPPER && needs_large_tile, "large_tiles", large},
        {!suits_radix_16 || takes_two_passes, "mixed_radix", usual},
        {true, "constants"},
        {true, "local"},
        {true, "registers"},
        {device.runs_cpu_steps && !suits_radix_16, "cpu_mixed"},  // if a simulator asks for `cpu`
    };
}

}  // namespace ocia::detail
