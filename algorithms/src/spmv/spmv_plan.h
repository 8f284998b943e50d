#pragma once

#include "../core/commands.h"
#include "ocia/spmv.h"

namespace ocia {
namespace detail {

#include "../../../kernels/algorithms/spmv/tile.h"

struct SpmvProblem {
    ElementType type;
    size_t rows, cols, entries, longest_row;
    const cl_uint* row_starts;  // the caller's, so only for use during spmv_create

    ProblemKey key() const {
        return {std::string("spmv ") + element_name(type), {rows, entries, longest_row}};
    }
};

struct SpmvArguments {
    BufferAt columns, values, x, y;
};

using SpmvStep = StepOf<Spmv, SpmvProblem, SpmvArguments>;

const Ladder<SpmvStep>& spmv_ladder();
std::vector<Row> spmv_table(const DeviceTraits& device, const SpmvProblem& problem);

struct Tiling {
    std::vector<Tile> tiles;
    std::vector<SplitRow> split_rows;
};

struct TileLimits {
    cl_uint rows, entries;
    cl_ulong rectangle;  // a tile's rows times its longest row
};

// Cuts a matrix into tiles of about equal work.
Tiling cut_into_tiles(const cl_uint* row_starts, cl_uint rows, TileLimits limits);

}  // namespace detail

struct Spmv : detail::Plan {
    detail::SpmvProblem problem;
    const detail::SpmvStep* step;
    size_t tile_count, split_row_count;
    cl_mem row_starts, tiles, split_rows, piece_sums;
};

}  // namespace ocia
