// For CPUs: a group is one item, and it turns 8x8 blocks inside SIMD registers. The turned tile
// collects in the cache, so that both the reads and the writes are long runs of whole lines.

// Dealing the even and the odd elements of all rows apart, three times over, transposes them.
void turn_block(global const float* from, uint from_pitch, float* to) {
    float8 block[8], dealt[8];
#pragma unroll
    for (uint r = 0; r < 8; r++) block[r] = vload8(0, from + (size_t)r * from_pitch);
#pragma unroll
    for (uint round = 0; round < 3; round++) {
#pragma unroll
        for (uint r = 0; r < 4; r++) {
            dealt[r] = (float8)(block[2 * r].even, block[2 * r + 1].even);
            dealt[r + 4] = (float8)(block[2 * r].odd, block[2 * r + 1].odd);
        }
#pragma unroll
        for (uint r = 0; r < 8; r++) block[r] = dealt[r];
    }
#pragma unroll
    for (uint r = 0; r < 8; r++) vstore8(block[r], 0, to + r * SIDE);
}

kernel void transpose(global const float* input, uint rows, uint cols, global float* output) {
    const Corner corner = tile_corner(rows, cols);
    const uint height = min(rows - corner.row, (uint)SIDE);
    const uint width = min(cols - corner.col, (uint)SIDE);
    global const float* from = input + index_of(corner.row, corner.col, cols);
    global float* to = output + index_of(corner.col, corner.row, rows);

    if (height < SIDE || width < SIDE) {
        for (uint x = 0; x < width; x++) {
            for (uint y = 0; y < height; y++) to[index_of(x, y, rows)] = from[index_of(y, x, cols)];
        }
        return;
    }

    float turned[SIDE * SIDE];
    for (uint y = 0; y < SIDE; y += 8) {
        for (uint x = 0; x < SIDE; x += 8) {
            turn_block(from + index_of(y, x, cols), cols, turned + x * SIDE + y);
        }
    }
    for (uint x = 0; x < SIDE; x++) {
        for (uint y = 0; y < SIDE; y += 8) {
            vstore8(vload8(0, turned + x * SIDE + y), 0, to + index_of(x, y, rows));
        }
    }
}
