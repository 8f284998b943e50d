// Step 7: a half has the same 11 bits as a TF32 in half the space, and tensor cores take it twice
// as fast. A high and a low half fit where the float was, so the splitting moves into pack.
// scaled_halves.cl does it, and makes up for a half's small range.

#include "fragments.cl"
#include "scaled_halves.cl"

void add_fragments(local const Fragment* a, local const Fragment* b, Sums sums) {
    const uint lane = lane_id();
    uint4 a_parts[BLOCKS_DOWN][2];
#pragma unroll
    for (uint i = 0; i < BLOCKS_DOWN; i++) {
        a_parts[i][0] = a[i][0][lane];
        a_parts[i][1] = a[i][1][lane];
    }
#pragma unroll
    for (uint j = 0; j < BLOCKS_ACROSS; j++) {
        const uint2 b_high = for_block(b[j / 2][0][lane], j);
        const uint2 b_low = for_block(b[j / 2][1][lane], j);
#pragma unroll
        for (uint i = 0; i < BLOCKS_DOWN; i++) {
            const uint4 a_high = a_parts[i][0], a_low = a_parts[i][1];
            const float4 small = mma_half(a_low, b_high, mma_half(a_high, b_low, 0));
            add_to_block(sums[i][j], mma_half(a_high, b_high, small * (1 / LOW_SCALE)));
        }
    }
}

kernel void multiply_fragments(Product p, Batch batch, global const float* a, global const float* b,
                               global float* c, global const float* bias,
                               global const uint4* a_panels, global const uint4* b_panels,
                               Spacing a_lines, Spacing b_lines, global const LineScale* a_scales,
                               global const LineScale* b_scales) {
    local Stage stages[STAGES];
    const uint a_line = start_of(a_lines, batch.parts, product_index(p));
    const uint b_line = start_of(b_lines, batch.parts, product_index(p));
    a_panels += panel_start(a_line, p.k) / 4;
    b_panels += panel_start(b_line, p.k) / 4;
    Sums sums = {{{0}}};
    sum_over_k(p, a_panels, b_panels, stages, sums);
    a_scales += a_line;
    b_scales += b_line;
#pragma unroll
    for (uint n = 0; n < ITEM_ROWS * ITEM_COLS; n++) {
        const uint i = n / 4 / BLOCKS_ACROSS, j = n / 4 % BLOCKS_ACROSS, e = n % 4;
        const Place place = place_of_sum(p, i, j, e);
        sums[i][j][e] = unscale(sums[i][j][e], a_scales[place.row], b_scales[place.col]);
    }
    store_or_redo(p, batch, a, b, c, bias, (local KTile*)stages, sums);
}
