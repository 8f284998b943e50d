#include <algorithm>

#include "spmv_plan.h"

namespace ocia::detail {

static void add_split_row(Tiling* tiling, cl_uint row, cl_uint begin, cl_uint end, cl_uint piece) {
    SplitRow split = {row, cl_uint(tiling->tiles.size()), 0};
    for (cl_uint first = begin; first < end; first += piece) {
        tiling->tiles.push_back({row, 0, first, std::min(piece, end - first)});
        split.tiles++;
    }
    tiling->split_rows.push_back(split);
}

// Whether the tile can take one more row. A piece takes none.
static bool has_room(const Tile& tile, cl_ulong longest, cl_ulong length, TileLimits limits) {
    return tile.rows > 0 && tile.rows < limits.rows && tile.entries + length <= limits.entries &&
           longest * (tile.rows + 1) <= limits.rectangle;
}

Tiling cut_into_tiles(const cl_uint* row_starts, cl_uint rows, TileLimits limits) {
    Tiling tiling;
    std::vector<Tile>& tiles = tiling.tiles;
    cl_uint longest = 0;  // of the last tile's rows
    for (cl_uint row = 0; row < rows; row++) {
        const cl_uint length = row_starts[row + 1] - row_starts[row];
        if (!tiles.empty() && has_room(tiles.back(), std::max(longest, length), length, limits)) {
            tiles.back().rows++;
            tiles.back().entries += length;
            longest = std::max(longest, length);
        } else if (length <= limits.entries) {
            tiles.push_back({row, 1, row_starts[row], length});
            longest = length;
        } else {
            add_split_row(&tiling, row, row_starts[row], row_starts[row + 1], limits.entries);
        }
    }
    return tiling;
}

}  // namespace ocia::detail
