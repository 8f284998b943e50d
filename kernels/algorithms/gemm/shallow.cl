// Step 9 for sums of a few terms, such as an outer product. Nearly all the time goes into storing
// C. So an item stays in one column, which keeps the stores coalesced however C is aligned. It
// holds that column of B in registers, and the group holds its rows of A in local memory.

#ifndef ITEM_ROWS
#define ITEM_ROWS 32
#endif
#ifndef DEPTH
#define DEPTH 4  // k, rounded up to a multiple of 4
#endif

#include "shared.cl"

#define FETCHES ((TILE_ROWS * DEPTH + GROUP - 1) / GROUP)

// Neighbouring items take what are neighbours in memory.
void fetch_rows(Product p, global const float* a, uint first_row, local float* rows) {
#pragma unroll
    for (uint turn = 0; turn < FETCHES; turn++) {
        const uint n = turn * GROUP + get_local_id(0);
        const uint row = p.a.k_stride == 1 ? n / DEPTH : n % TILE_ROWS;
        const uint k = p.a.k_stride == 1 ? n % DEPTH : n / TILE_ROWS;
        if (n < TILE_ROWS * DEPTH) {
            rows[row * DEPTH + k] = element_or_zero(a, p.a, first_row + row, k, p.k);
        }
    }
}

float dot_product(local const float4* row, const float* column) {
    float sum = 0;
#pragma unroll
    for (uint k = 0; k < DEPTH; k += 4) {
        const float4 values = row[k / 4];
        sum += values.s0 * column[k];
        sum += values.s1 * column[k + 1];
        sum += values.s2 * column[k + 2];
        sum += values.s3 * column[k + 3];
    }
    return sum;
}

FOR_GROUPS_OF(GROUP)
kernel void multiply(Product each, Batch batch, global const float* a, global const float* b,
                     global float* c, global const float* bias) {
    local float4 rows[TILE_ROWS][DEPTH / 4];
    const Product p = select_product(product_index(each), each, batch, &a, &b, &c, &bias);
    const Place corner = tile_corner(p);
    const uint id = get_local_id(0), top = id / ACROSS, col = corner.col + id % ACROSS;

    float column[DEPTH];
#pragma unroll
    for (uint k = 0; k < DEPTH; k++) column[k] = element_or_zero(b, p.b, col, k, p.k);
    fetch_rows(p, a, corner.row, (local float*)rows);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (col >= p.b.lines) return;

    // As store_result, with all that is the same for the column taken out of the loop.
    const float own_bias = p.has_bias ? bias[col] : 0, least = p.has_relu ? 0 : -INFINITY;
    const uint height = min(p.a.lines - corner.row, (uint)TILE_ROWS);
    c += (size_t)(corner.row + top) * p.c_stride + col;
#pragma unroll 8
    for (uint y = top; y < height; y += DOWN, c += (size_t)DOWN * p.c_stride) {
        float value = p.alpha * dot_product(rows[y], column);
        if (p.beta != 0) value += p.beta * *c;
        value += own_bias;
        *c = value < least ? 0 : value;
    }
}
