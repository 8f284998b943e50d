// Step 6: tensor cores multiply small matrices many times faster than the ordinary units, but in
// TF32, which keeps 11 of a float's 24 bits. So split each float into a high and a low TF32 part:
//
//     a b = a_high b_high + a_high b_low + a_low b_high + (a_low b_low, too small to matter)
//
// A tensor core also rounds its sums towards zero, and along all of k that bias would add up. It
// gets only one fragment at a time, and an ordinary addition does the rest.
// The method is Ootomo and Yokota's, arXiv:2203.03341.

#include "fragments.cl"

// NaN in place of what is not finite, could overflow in a sum, or would lose bits of its low part.
uint4 mark_extremes(float4 values) {
    const float4 size = fabs(values);
    const int4 is_ordinary = size == 0.0f || (size >= 0x1p-100f && size <= 0x1p48f);
    return as_uint4(select((float4)(NAN), values, is_ordinary));
}

void pack_lines(Lines lines, local Findings* unused_findings) {
#pragma unroll 4
    for (uint k = warp_id() * FRAGMENT; k < lines.padded_k; k += PACK_STRIDE) {
        const float4 upper = read_quarter(lines.upper, k), lower = read_quarter(lines.lower, k);
        write_fragment(lines, k, mark_extremes(upper), mark_extremes(lower));
    }
}

typedef struct {
    uint4 high, low;
} Split;

// Rounds away the last 13 bits. What that changed is exact in a float, and is the low part.
Split split(uint4 bits) {
    const uint4 high = (bits + 0x1000u) & 0xFFFFE000u;
    const Split parts = {high, as_uint4(as_float4(bits) - as_float4(high))};
    return parts;
}

void add_fragments(local const Fragment* a, local const Fragment* b, Sums sums) {
    const uint lane = lane_id();
    Split a_parts[BLOCKS_DOWN][2];
#pragma unroll
    for (uint i = 0; i < BLOCKS_DOWN; i++) {
        a_parts[i][0] = split(a[i][0][lane]);
        a_parts[i][1] = split(a[i][1][lane]);
    }
#pragma unroll
    for (uint j = 0; j < BLOCKS_ACROSS; j++) {
        const Split b0 = split(b[j / 2][0][lane]), b1 = split(b[j / 2][1][lane]);
#pragma unroll
        for (uint i = 0; i < BLOCKS_DOWN; i++) {
            const Split a0 = a_parts[i][0], a1 = a_parts[i][1];
            float4 terms = 0;  // the small ones first, while there is little to round away
            terms = mma_tf32(a0.low, for_block(b0.high, j), terms);
            terms = mma_tf32(a0.high, for_block(b0.low, j), terms);
            terms = mma_tf32(a1.low, for_block(b1.high, j), terms);
            terms = mma_tf32(a1.high, for_block(b1.low, j), terms);
            terms = mma_tf32(a0.high, for_block(b0.high, j), terms);
            terms = mma_tf32(a1.high, for_block(b1.high, j), terms);
            add_to_block(sums[i][j], terms);
        }
    }
}

kernel void multiply_fragments(Product p, Batch batch, global const float* a, global const float* b,
                               global float* c, global const float* bias,
                               global const uint4* a_panels, global const uint4* b_panels,
                               Spacing a_lines, Spacing b_lines,
                               global const LineScale* unused_a_scales,
                               global const LineScale* unused_b_scales) {
    local Stage stages[STAGES];
    const uint a_line = start_of(a_lines, batch.parts, product_index(p));
    const uint b_line = start_of(b_lines, batch.parts, product_index(p));
    a_panels += panel_start(a_line, p.k) / 4;
    b_panels += panel_start(b_line, p.k) / 4;
    Sums sums = {{{0}}};
    sum_over_k(p, a_panels, b_panels, stages, sums);
    store_or_redo(p, batch, a, b, c, bias, (local KTile*)stages, sums);
}
