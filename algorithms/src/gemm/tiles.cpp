#include "tiles.h"

#include <math.h>

#include <algorithm>

namespace ocia::detail {

// The block has all the thin factor's lines, so that the wide factor is read only once.
Tuning thin_block(const GemmProblem& problem) {
    const size_t thin = std::min(problem.m, problem.n), wide = std::max(problem.m, problem.n);
    // Tiny matrices are read as a whole anyway. With a result an item, their stores are coalesced.
    if (wide == 1 || (wide <= 8 && problem.k <= 32)) return block_of(0, 1, 1);
    const size_t thin_lines = thin <= 1 ? 1 : thin > 4 && thin <= 8 ? 8 : 4;
    const size_t wide_lines = thin_lines == 8 ? 2 : 4;
    return problem.m <= problem.n ? block_of(0, thin_lines, wide_lines)
                                  : block_of(0, wide_lines, thin_lines);
}

static size_t tile_side_for(size_t side) {
    return side <= 16 ? 16 : side <= 32 ? 32 : side <= 64 ? 64 : 128;
}

// An item's column of B has to serve more rows, the longer it is.
Tuning shallow_tile(const GemmProblem& problem) {
    const size_t cols = problem.n <= 8 ? 8 : tile_side_for(problem.n);
    return with_tile_cols(block_of(128, std::min<size_t>(problem.k <= 4 ? 16 : 32, cols), 1), cols);
}

// How many groups each compute unit could be given, if the sums are split as far as they may be.
static double groups_a_unit(const DeviceTraits& device, const GemmProblem& problem, GemmTile tile) {
    return double(tiles_of(problem, tile)) * double(most_parts_on_gpu(problem.k)) /
           double(device.compute_units);
}

// The largest tile, up to 64x128, that C fills and that leaves a group for each compute unit.
Tuning direct_tile(const DeviceTraits& device, const GemmProblem& problem) {
    GemmTile tile = {tile_side_for(problem.m), tile_side_for(problem.n)};
    const auto is_too_large = [&] {
        const size_t area = tile.rows * tile.cols;
        return area > 8192 || (area > 1024 && groups_a_unit(device, problem, tile) < 1);
    };
    while (is_too_large()) (tile.rows >= tile.cols ? tile.rows : tile.cols) /= 2;

    const size_t area = tile.rows * tile.cols;
    const size_t item_rows = area >= 4096 ? 8 : 4, item_cols = area >= 8192 ? 8 : 4;
    return with_tile_cols(block_of(area / (item_rows * item_cols), item_rows, item_cols),
                          tile.cols);
}

// The tile that covers C soonest, of those that leave two groups for each compute unit. Its wide
// side lies along the longer side of C.
Tuning tensor_direct_tile(const DeviceTraits& device, const GemmProblem& problem) {
    const struct {
        size_t wide, narrow;
        double time;  // for the same area
    } choices[] = {{64, 32, 1.25}, {128, 32, 1.2}, {64, 64, 1}};
    Tuning best;
    double least_time = INFINITY;
    for (const auto& [wide, narrow, time] : choices) {
        const GemmTile tile =
            problem.m >= problem.n ? GemmTile{wide, narrow} : GemmTile{narrow, wide};
        const double all = double(tiles_of(problem, tile)) * double(wide * narrow) * time;
        const bool is_smallest = wide * narrow == 64 * 32;
        if (all >= least_time || (!is_smallest && groups_a_unit(device, problem, tile) < 2))
            continue;
        least_time = all;
        best = with_tile_cols(block_of(2 * wide, 4, narrow / 8), tile.cols);
    }
    return best;
}

}  // namespace ocia::detail
