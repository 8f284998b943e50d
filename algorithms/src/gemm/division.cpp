// Divides a job into passes that are small enough for the scratch memory and for one launch.

#include <algorithm>

#include "gemm_plan.h"

namespace ocia::detail {

static const double SPARE_BYTES = 64e6;
// Spares the user's memory. The price is that the largest jobs pack a factor more than once.
static const double MOST_SCRATCH_BYTES = 1 << 30;
static const double MOST_ITEMS = 1U << 31;  // so that kernels can count in uint

// A and B count once, as a whole batch may share them.
static double scratch_limit(const GemmProblem& problem) {
    const double m = double(problem.m), n = double(problem.n), k = double(problem.k);
    const double floats = m * k + k * n + double(problem.batch) * m * n;
    return std::min(2 * floats * sizeof(float) + SPARE_BYTES, MOST_SCRATCH_BYTES);
}

GemmScratch gemm_scratch(const GemmStep& step, const Tuning& tuning, const GemmDivision& division) {
    const auto& pass = division.pass;
    GemmScratch scratch = {};
    if (division.parts > 1) {
        scratch.part_sums = sizeof(float) * uint64_t(pass.batch) * division.parts;
        scratch.part_sums *= uint64_t(pass.rows) * pass.cols;
    }
    if (!division.packs) return scratch;

    const GemmTile padding = step.padding(tuning, division.tile);
    const uint64_t products = uint64_t(pass.batch) * pass.parts;
    const uint64_t a_lines = products * next_multiple(pass.rows, padding.rows);
    const uint64_t b_lines = products * next_multiple(pass.cols, padding.cols);
    scratch.a_panels = a_lines * padded_k(step, division.part_k) * sizeof(float);
    scratch.b_panels = b_lines * padded_k(step, division.part_k) * sizeof(float);
    if (step.has_line_scales) {
        scratch.a_scales = a_lines * sizeof(LineScale);
        scratch.b_scales = b_lines * sizeof(LineScale);
    }
    return scratch;
}

static double items_of(const GemmDivision& division, const Tuning& tuning) {
    const auto& pass = division.pass;
    const double tiles = double(divide_up(pass.rows, division.tile.rows)) *
                         double(divide_up(pass.cols, division.tile.cols));
    return tiles * double(pass.batch) * double(pass.parts) * double(tuning.group_size);
}

// In whole tiles, while there is more than one.
static size_t half_of(size_t side, size_t tile_side) {
    const size_t half = divide_up(side, 2);
    return side > tile_side ? next_multiple(half, tile_side) : half;
}

GemmDivision divide_gemm(const DeviceTraits& device, const GemmProblem& problem,
                         const GemmStep& step, const Tuning& tuning) {
    GemmDivision division = {};
    division.tile = step.tile(tuning, problem);
    division.packs = step.packs && step.packs(problem);
    division.part_k = gemm_part_length(device, problem, step, division.tile);
    division.parts = problem.k == 0 ? 1 : divide_up(problem.k, division.part_k);
    division.pass = {problem.batch, problem.m, problem.n, division.parts};

    // dots.cl has up to 32 items for a result, where a tile has one.
    const bool may_be_dots = step.longer_parts && std::min(problem.m, problem.n) == 1;
    const double most_items = may_be_dots ? MOST_ITEMS / 32 : MOST_ITEMS;
    // Above 1, the pass is too large.
    const auto load_of = [&](const GemmDivision& tried) {
        return std::max(double(gemm_scratch(step, tuning, tried).total()) / scratch_limit(problem),
                        items_of(tried, tuning) / most_items);
    };
    // Fewer products cost only launches. Fewer rows or columns also repeat some of the packing.
    while (load_of(division) > 1 && division.pass.batch > 1) {
        division.pass.batch = divide_up(division.pass.batch, 2);
    }
    while (load_of(division) > 1) {
        GemmDivision halves[] = {division, division, division};
        halves[0].pass.parts = divide_up(division.pass.parts, 2);
        halves[1].pass.rows = half_of(division.pass.rows, division.tile.rows);
        halves[2].pass.cols = half_of(division.pass.cols, division.tile.cols);
        const GemmDivision& lightest = *std::min_element(
            halves, halves + 3, [&](auto& x, auto& y) { return load_of(x) < load_of(y); });
        if (load_of(lightest) >= load_of(division)) break;
        division = lightest;
    }
    return division;
}

}  // namespace ocia::detail
