// A wgmma leaves each lane with pairs of sums from all over the tile. Passed through local
// memory, they reach C a row at a time, in stores that are coalesced however C is aligned.
#pragma once

#include "../nvidia.cl"
#include "shared.cl"

// With the padding, the rows of a block begin in different banks.
typedef float ResultTile[TILE_ROWS][TILE_COLS + 8];

// An item stays in one column, and takes rows that lie this far apart.
#define ROW_GAP (GROUP / TILE_COLS)
#define RESULT(results, y) (*results)[y][get_local_id(0) % TILE_COLS]

// As store_result. The old values have a loop of their own, or each would be read only after the
// store before it.
void store_tile(Product p, global float* c, global const float* bias, local ResultTile* results) {
    const Place corner = tile_corner(p);
    const uint id = get_local_id(0), col = corner.col + id % TILE_COLS, top = id / TILE_COLS;
    const uint rows = min(p.a.lines - corner.row, (uint)TILE_ROWS);
    if (col >= p.b.lines) return;
    c += (size_t)(corner.row + top) * p.c_stride + col;
    const size_t step = (size_t)ROW_GAP * p.c_stride;

    if (p.beta != 0) {
        global const float* old = c;
#pragma unroll 8
        for (uint y = top; y < rows; y += ROW_GAP, old += step) {
            RESULT(results, y) = p.alpha * RESULT(results, y) + p.beta * *old;
        }
    }
    const float factor = p.beta != 0 ? 1 : p.alpha, own_bias = p.has_bias ? bias[col] : 0;
    const float least = p.has_relu ? 0 : -INFINITY;
#pragma unroll 8
    for (uint y = top; y < rows; y += ROW_GAP, c += step) {
        const float value = factor * RESULT(results, y) + own_bias;
        *c = value < least ? 0 : value;
    }
}

// The sums are in the order of wgmma_ptx.cl. They may be those of the tile's transpose.
void store_sums(Product p, global float* c, global const float* bias, local ResultTile* results,
                const float* sums, bool is_transposed) {
#pragma unroll
    for (uint n = 0; n < ITEM_ROWS * ITEM_COLS; n += 2) {
        const uint row = 16 * warp_id() + n / 2 % 2 * 8 + lane_id() / 4;
        const uint col = n / 4 * 8 + lane_id() % 4 * 2;
        if (is_transposed) {
            (*results)[col][row] = sums[n];
            (*results)[col + 1][row] = sums[n + 1];
        } else {
            *(local float2*)&(*results)[row][col] = (float2)(sums[n], sums[n + 1]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    store_tile(p, c, bias, results);
}
