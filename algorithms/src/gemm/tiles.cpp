#include "tiles.h"

#include <algorithm>

namespace ocia::detail {

// The block has all the thin factor's lines, so that the wide factor is read only once.
Tuning thin_block(const GemmProblem& problem) {
    const size_t thin = std::min(problem.m, problem.n), wide = std::max(problem.m, problem.n);
    // Tiny matrices are read as a whole anyway. With a result an item, their stores are coalesced.
    // So are the loads of a few lines that meet one vector.
    if ((wide <= 8 && problem.k <= 32) || (thin == 1 && wide < 128)) return block_of(0, 1, 1);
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

// 64x64 is the fastest for its area, then 128x32. They have to be mostly full, and to leave two
// groups for each compute unit. The wide side lies along the longer side of C.
Tuning tensor_direct_tile(const DeviceTraits& device, const GemmProblem& problem) {
    const size_t longer = std::max(problem.m, problem.n), shorter = std::min(problem.m, problem.n);
    const auto shaped = [&](size_t wide, size_t narrow) {
        return problem.m >= problem.n ? GemmTile{wide, narrow} : GemmTile{narrow, wide};
    };
    const auto fills_device = [&](size_t wide, size_t narrow) {
        return groups_a_unit(device, problem, shaped(wide, narrow)) >= 2;
    };
    const bool fills_64 = (shorter > 32 && shorter <= 64) || shorter > 96;
    const size_t narrow = fills_64 && fills_device(64, 64) ? 64 : 32;
    const size_t wide = narrow == 32 && longer > 64 && fills_device(128, 32) ? 128 : 64;
    return with_tile_cols(block_of(2 * wide, 4, narrow / 8), shaped(wide, narrow).cols);
}

}  // namespace ocia::detail
