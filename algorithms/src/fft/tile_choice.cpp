// The size of a group and of its tile, for mixed_radix and large_tiles. The limits were measured on
// an H200. The smaller the tile, the more groups share a compute unit, and the better their loads,
// butterflies and stores overlap. But a signal that outgrows its tile needs another pass.

#include <math.h>

#include <algorithm>

#include "fft_plan.h"

namespace ocia::detail {

namespace {

// What the choice depends on.
struct Job {
    size_t points;  // of a transform along the rows, with Bluestein's padding
    bool is_padded;
    size_t prime;   // the largest that is a butterfly
    bool is_small;  // the device is mostly idle, so what counts is how long one group takes
    size_t largest_tile;
};

}  // namespace

static Job job_of(const DeviceTraits& device, const FftProblem& problem, size_t largest_tile) {
    Job job = {};
    const double all_points =
        double(problem.length) * double(problem.rows) * double(problem.max_batch);
    job.is_small = all_points < double(device.compute_units * USUAL_TILE);
    job.largest_tile = job.is_small ? std::min(largest_tile, 2 * USUAL_TILE) : largest_tile;

    // A butterfly of 61 points takes all of NVIDIA's 255 registers, and thousands of instructions.
    const size_t largest_prime = device.nvidia_generation > 0 && !job.is_small ? 61 : 31;
    const bool is_in_pairs = problem.is_real && problem.length % 2 == 0;
    const size_t length = is_in_pairs ? problem.length / 2 : problem.length;
    job.is_padded = largest_prime_factor(length) > largest_prime;
    job.points = job.is_padded ? 2 * length : length;
    const size_t prime = largest_prime_factor(length * problem.rows);
    job.prime = prime > largest_prime ? 1 : prime;
    return job;
}

// For a signal that has a tile to itself. A larger group has fewer others beside it, but may do
// with fewer stages.
static Tuning tile_of_one_signal(const Job& job) {
    const bool may_be_large = job.largest_tile > USUAL_TILE;
    const struct {
        Tuning tuning;
        double slowness;
    } tiles[] = {{{256, 20}, 1},    {{128, 28}, 1},    {{256, 28}, 1.05}, {{512, 21}, 1.25},
                 {{448, 24}, 1.25}, {{1024, 20}, 1.5}, {{768, 28}, 1.5}};
    Tuning best;
    double least_time = INFINITY;
    for (const auto& [tuning, slowness] : tiles) {
        const size_t room = tuning.group_size * tuning.per_item;
        if (job.points > room || (room > USUAL_TILE && !may_be_large)) continue;
        const double time = double(3 + stages_of(job.points, tuning).size()) * slowness;
        if (time < least_time) best = tuning;
        least_time = std::min(least_time, time);
    }
    return best;
}

// In points: the smallest that holds one long signal, or 32 short ones.
static size_t tile_of_rows(const Job& job, const FftProblem& problem) {
    const size_t wanted = std::max(job.points, std::min(32 * job.points, USUAL_TILE / 2));
    size_t tile = problem.rows == 1 ? USUAL_TILE / 8 : USUAL_TILE;
    while (tile < wanted) tile *= 2;
    const bool takes_passes = tile > job.largest_tile;
    if (takes_passes) tile = USUAL_TILE;

    // Twice the usual tile saves these a pass, or gives their passes longer runs of memory.
    const bool has_long_columns = problem.rows > USUAL_TILE / 4 && problem.rows <= USUAL_TILE / 2;
    const bool has_long_rows =
        takes_passes && !job.is_padded && job.prime <= 13 &&
        (is_power_of_two(job.points) ? job.points > (1 << 20) : !problem.is_real);
    const bool may_double = !job.is_small && job.largest_tile > USUAL_TILE;
    return may_double && (has_long_columns || has_long_rows) ? std::max(tile, 2 * USUAL_TILE)
                                                             : tile;
}

Tuning mixed_radix_tile(const DeviceTraits& device, const FftProblem& problem,
                        size_t largest_tile) {
    const Job job = job_of(device, problem, largest_tile);
    const bool fills_a_tile = job.points > USUAL_TILE / 2 && job.points <= job.largest_tile;
    const bool has_small_butterflies = job.prime <= 19;
    if (has_small_butterflies) {
        if (job.is_small && !fills_a_tile) return {256, 10};
        if (problem.rows == 1 && job.points <= 10) return {64, 10};
        if (problem.rows == 1 && fills_a_tile && !job.is_padded) return tile_of_one_signal(job);
        // Bluestein's method needs more registers, and a padding that the larger butterflies suit.
        const bool is_just_too_long = job.points > USUAL_TILE && job.points <= 7000;
        if (problem.rows == 1 && fills_a_tile && is_just_too_long) return {384, 28};
    }
    // An item has to hold a whole butterfly, so a large prime factor calls for fewer items.
    const size_t per_item = has_small_butterflies ? 20 : job.prime <= 31 ? 40 : 80;
    const size_t least_items = device.nvidia_generation > 0 ? 32 : 64;  // that run together
    return {std::max(tile_of_rows(job, problem) / per_item, least_items), per_item};
}

}  // namespace ocia::detail
