// Step 5, for when the output's rows do not start on a boundary of the memory's blocks: writing part
// of a block costs more than writing all of it. So each output row's stretch is moved back to the
// boundary before it, and the tile holds BLOCK more rows of the input to allow for that.

#define LOADS ((SIDE + BLOCK) * SIDE / GROUP)
#define STORES (SIDE * SIDE / GROUP)

kernel void transpose(global const float* input, uint rows, uint cols, global float* output) {
    local float tile[BLOCK + SIDE][SIDE + 1];
    const Corner corner = tile_corner(rows + BLOCK);
    const uint item = (uint)get_local_id(0) % GROUP;  // tells the compiler its range

    float loaded[LOADS];
#pragma unroll 32
    for (uint k = 0; k < LOADS; k++) {
        const uint y = (k * GROUP + item) / SIDE, x = (k * GROUP + item) % SIDE;
        const uint row = min(corner.row + y - BLOCK, rows - 1);  // above row 0 it wraps round
        loaded[k] = input[index_of(row, min(corner.col + x, cols - 1), cols)];
    }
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
        const uint past_boundary = col * rows % BLOCK;
        const uint row = corner.row + y - past_boundary;
        const float value = tile[BLOCK + y - past_boundary][x];
        if (row < rows && col < cols) output[index_of(col, row, rows)] = value;
    }
}
