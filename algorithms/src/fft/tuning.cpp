#include <math.h>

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

// ---- The tiles of mixed_radix and large_tiles ----

// In points. The usual tile is the largest that fits the 48 KiB of a work-group.
static const size_t USUAL_TILE = 5120, LARGEST_TILE = 21504;

static size_t points_in(const Tuning& tuning) {
    return tuning.group_size * tuning.per_item;
}

// With fewer points than this, a GPU is mostly idle, and what counts is how long one group takes.
static bool is_small_job(const DeviceTraits& device, const FftProblem& problem) {
    const double points = double(problem.length) * double(problem.rows) * double(problem.max_batch);
    return points < double(device.compute_units * USUAL_TILE);
}

// The best tile for a signal that has it to itself. Each stage takes time, and so does the lack of
// other groups on the compute unit, which would compute while this one waits for memory.
static Tuning tile_for_one_signal(size_t points, size_t largest_tile) {
    const struct {
        Tuning tuning;
        double slowness;
    } tiles[] = {{{256, 20}, 1},    {{128, 28}, 1},    {{256, 28}, 1.05}, {{512, 21}, 1.15},
                 {{448, 24}, 1.15}, {{1024, 20}, 1.5}, {{768, 28}, 1.5}};
    Tuning best;
    double least_time = INFINITY;
    for (const auto& [tuning, slowness] : tiles) {
        if (points > points_in(tuning) || points_in(tuning) > largest_tile) continue;
        const double time = double(3 + stages_of(points, tuning).size()) * slowness;
        if (time < least_time) best = tuning;
        least_time = std::min(least_time, time);
    }
    return best;
}

static Tuning mixed_radix_tile(const DeviceTraits& device, const FftProblem& problem, size_t largest_tile) {
    const size_t length = problem.is_real && problem.length % 2 == 0 ? problem.length / 2 : problem.length;
    const size_t rows = problem.rows;
    const bool is_small = is_small_job(device, problem), is_1d = rows == 1;

    // An item has to hold a whole butterfly, so a large prime factor calls for fewer items.
    const size_t prime = std::max(largest_prime_factor(length), largest_prime_factor(rows));
    const size_t largest_prime = device.nvidia_generation > 0 && !is_small ? 61 : 31;
    const size_t per_item = prime <= 19 || prime > largest_prime ? 20 : prime <= 31 ? 40 : 80;
    const size_t points = largest_prime_factor(length) > largest_prime ? 2 * length : length;

    if (is_1d && points > USUAL_TILE / 2 && points <= largest_tile && prime <= 19) {
        return tile_for_one_signal(points, largest_tile);
    }
    if (is_1d && points > length && points > USUAL_TILE && points <= 7000 && largest_tile > USUAL_TILE) return {384, 28};

    // The smallest tile that holds a signal, or 32 short ones.
    size_t tile = is_1d ? USUAL_TILE / 8 : is_small ? USUAL_TILE / 2 : USUAL_TILE;
    while (tile < std::max(points, std::min(32 * points, USUAL_TILE / 2))) tile *= 2;
    const bool takes_passes = tile > largest_tile;
    if (takes_passes) tile = USUAL_TILE;

    // Twice the usual tile saves these a pass, or gives their passes longer runs of memory.
    const bool has_long_columns = rows > USUAL_TILE / 4 && rows <= USUAL_TILE / 2;
    const bool is_long = takes_passes && prime <= 13 && (is_power_of_two(points) ? points > (1 << 20) : !problem.is_real);
    if (!is_small && (has_long_columns || is_long) && largest_tile > USUAL_TILE) tile = std::max(tile, 2 * USUAL_TILE);
    return {std::max<size_t>(tile / per_item, 32), per_item};
}

std::vector<Row> fft_table(const DeviceTraits& device, const FftProblem& problem) {
    // Below 128 points, an item of `constants` uses only a part of each cache line that it touches.
    const bool suits_radix_16 =
        problem.is_complex_1d() && is_power_of_two(problem.length) && problem.length >= (device.is_cpu ? 64 : 128);
    const Tuning usual = mixed_radix_tile(device, problem, USUAL_TILE);
    const Tuning large = mixed_radix_tile(device, problem, LARGEST_TILE);
    const bool needs_large_tile = points_in(large) > USUAL_TILE;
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
