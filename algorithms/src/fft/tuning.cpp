#include <algorithm>

#include "../core/hopper.h"
#include "fft_plan.h"

namespace ocia::detail {

static bool is_power_of_two(size_t value) {
    return (value & (value - 1)) == 0;
}

ProblemKey FftProblem::key() const {
    std::string kind = is_real ? "fft real" : "fft";
    if (!is_power_of_two(length * rows)) {
        kind += largest_prime_factor(length * rows) <= 13 ? " smooth" : " bluestein";
    }
    if (rows == 1) return {kind, {length, max_batch}};
    return {kind + " 2d", {rows, length, max_batch}};
}

// In points. Of the tiles that hold a whole signal the smallest is best: the more groups share a
// compute unit, the more their loads, butterflies and stores overlap.
static const size_t TINY_TILE = 640, SMALL_TILE = 2560, USUAL_TILE = 5120, LARGEST_TILE = 20480;

static size_t tile_for(const FftProblem& problem, size_t largest_prime, size_t largest_tile) {
    const bool is_paired = problem.is_real && problem.length % 2 == 0;
    size_t points = is_paired ? problem.length / 2 : problem.length;
    if (largest_prime_factor(points) > largest_prime) points *= 2;  // Bluestein's padding

    size_t tile = problem.rows > 1 ? USUAL_TILE : points <= 20 ? TINY_TILE : points <= 40 ? 2 * TINY_TILE : SMALL_TILE;
    while (tile < points) tile *= 2;
    // Twice the usual tile saves a pass along columns of this length, or along so long a signal.
    const bool saves_a_pass = (problem.rows > USUAL_TILE / 4 && problem.rows <= USUAL_TILE / 2) ||
                              (points > (1 << 20) && is_power_of_two(points));
    if (tile > largest_tile) tile = USUAL_TILE;
    return saves_a_pass ? std::min(std::max(tile, 2 * USUAL_TILE), largest_tile) : tile;
}

// An item has to hold a whole butterfly, so a large prime factor calls for fewer items.
static Tuning mixed_radix_tile(const DeviceTraits& device, const FftProblem& problem,
                               size_t largest_tile) {
    const size_t prime = largest_prime_factor(problem.length * problem.rows);
    const bool has_registers_for_61 = device.nvidia_generation > 0 && prime <= 61;
    const size_t largest_prime = has_registers_for_61 ? 61 : 31;
    const size_t per_item = prime <= 19 || prime > largest_prime ? 20 : prime <= 31 ? 40 : 80;
    return {std::max<size_t>(tile_for(problem, largest_prime, largest_tile) / per_item, 32), per_item};
}

std::vector<Row> fft_table(const DeviceTraits& device, const FftProblem& problem) {
    // Below 128 points, an item of `constants` uses only a part of each cache line that it touches.
    const bool suits_radix_16 =
        problem.is_complex_1d() && is_power_of_two(problem.length) && problem.length >= (device.is_cpu ? 64 : 128);
    const Tuning usual = mixed_radix_tile(device, problem, USUAL_TILE);
    const Tuning large = mixed_radix_tile(device, problem, LARGEST_TILE);
    const bool needs_large_tile = large.group_size * large.per_item > USUAL_TILE;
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
