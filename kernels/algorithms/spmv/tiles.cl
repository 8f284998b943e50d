// For the steps that share out tiles of entries, not rows.
#pragma once

#include "shared.cl"
#include "tile.h"

// Runs after the tiles, with a group for each row that was cut into pieces.
kernel void add_pieces(global const SplitRow* split_rows, global const T* piece_sums, global T* y,
                       ulong y_offset) {
    local T tree[GROUP];
    const SplitRow split = split_rows[get_group_id(0)];
    const uint item = get_local_id(0);
    T mine = 0;
#pragma unroll 4
    for (uint i = item; i < split.tiles; i += GROUP) mine += piece_sums[split.first_tile + i];
    const T sum = sum_group(mine, tree);
    if (item == 0) y[y_offset + split.row] = sum;
}
