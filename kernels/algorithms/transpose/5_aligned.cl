// Step 5, for when the output's rows do not start on a boundary of the memory's segments. Writing
// part of a segment costs more than writing all of it. So the tile's part of each output row is
// moved back to the boundary before it, and the tile holds SEGMENT more input rows to allow that.

#ifndef SIDE
#define SIDE 64
#endif

#include "segment.h"
#include "shared.cl"

#define LOADS ((SIDE + SEGMENT) * SIDE / GROUP)
#define STORES (SIDE * SIDE / GROUP)

kernel void transpose(global const float* input, ulong input_offset, uint rows, uint cols,
                      global float* output, ulong output_offset) {
    input += input_offset;
    output += output_offset;
    local float tile[SEGMENT + SIDE][SIDE + 1];
    const Corner corner = tile_corner(rows + SEGMENT);
    const uint item = (uint)get_local_id(0) % GROUP;  // tells the compiler its range

    float loaded[LOADS];
#pragma unroll 32
    for (uint k = 0; k < LOADS; k++) {
        const uint y = (k * GROUP + item) / SIDE, x = (k * GROUP + item) % SIDE;
        const uint row = min(corner.row + y - SEGMENT, rows - 1);  // above row 0 it wraps around
        loaded[k] = input[index_of(row, min(corner.col + x, cols - 1), cols)];
    }
    barrier(CLK_GLOBAL_MEM_FENCE);  // only so that the compiler starts all loads before any store
#pragma unroll 32
    for (uint k = 0; k < LOADS; k++) {
        const uint y = (k * GROUP + item) / SIDE, x = (k * GROUP + item) % SIDE;
        tile[y][x] = loaded[k];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll 4  // unrolling all of it is a sixth slower on an H200
    for (uint k = 0; k < STORES; k++) {
        const uint x = (k * GROUP + item) / SIDE, y = (k * GROUP + item) % SIDE;
        const uint col = corner.col + x;
        const uint past_boundary = ((uint)output_offset + col * rows) % SEGMENT;
        const uint row = corner.row + y - past_boundary;
        const float value = tile[SEGMENT + y - past_boundary][x];
        if (row < rows && col < cols) output[index_of(col, row, rows)] = value;
    }
}
