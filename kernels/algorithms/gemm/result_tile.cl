// A tensor core leaves each lane with pairs of sums from all over the tile. Passed through local
// memory, they reach C a row at a time, in stores that are coalesced however C is aligned.
#pragma once

#include "../nvidia.cl"
#include "shared.cl"

// With the padding, the rows of a block begin in different banks.
typedef float2 ResultTile[TILE_ROWS][TILE_COLS / 2 + 4];

// A lane's four sums of the 16x8 block that begins at this place in the tile.
void put_block(local ResultTile* results, uint row, uint col, float4 sums) {
    const uint g = lane_id() / 4, t = lane_id() % 4;
    (*results)[row + g][col / 2 + t] = sums.lo;
    (*results)[row + g + 8][col / 2 + t] = sums.hi;
}

// An item stays in one column. It reads RUN old values before it stores any, or each read would
// have to wait for the store before it.
#define ROW_GAP (GROUP / TILE_COLS)
#define RUN (ITEM_ROWS * ITEM_COLS < 8 ? ITEM_ROWS * ITEM_COLS : 8)

void store_tile(Product p, global float* c, global const float* bias, local ResultTile* results) {
    const Place corner = tile_corner(p);
    const uint x = (uint)get_local_id(0) % TILE_COLS, col = corner.col + x;
    const uint rows = min(p.a.lines - corner.row, (uint)TILE_ROWS);
    if (col >= p.b.lines) return;
    c += (size_t)corner.row * p.c_stride + col;
    const float own_bias = p.has_bias ? bias[col] : 0;

    for (uint first = (uint)get_local_id(0) / TILE_COLS; first < rows; first += RUN * ROW_GAP) {
        float old[RUN];
#pragma unroll
        for (uint i = 0; i < RUN; i++) {
            const uint y = first + i * ROW_GAP;
            old[i] = p.beta != 0 && y < rows ? c[(size_t)y * p.c_stride] : 0;
        }
#pragma unroll
        for (uint i = 0; i < RUN; i++) {
            const uint y = first + i * ROW_GAP;
            const float sum = ((local float*)(*results)[y])[x];
            const float value = p.alpha * sum + (p.beta * old[i] + own_bias);
            if (y < rows) c[(size_t)y * p.c_stride] = p.has_relu && value < 0 ? 0 : value;
        }
    }
}
