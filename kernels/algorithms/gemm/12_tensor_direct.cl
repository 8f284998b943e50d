// The three TF32 products of step 6, with the wgmma of step 11, for the shapes of steps 9 and 10.
// There, packing would cost more than the tensor cores gain. So the floats go from A and B straight
// to local memory, and are split on the way from there.
//
// A tile has a wide side, with 64 lines for each warp group, and a narrow side of 32 or 64 lines.
// Each warp splits its own 16 wide lines in registers. The narrow lines are split once for all.

#ifndef GROUP
#define GROUP 128
#endif
#ifndef ITEM_ROWS
#define ITEM_ROWS 4
#define ITEM_COLS 8
#define MAX_ACROSS 8
#endif

#include "../hopper.cl"
#include "4_register_tiles.cl"
#include "result_tile.cl"
#include "stored_blocks.cl"
#include "wgmma_ptx.cl"

#define A_IS_WIDE (TILE_ROWS >= TILE_COLS)
#define WIDE_LINES (GROUP / 2)
#define NARROW_LINES (A_IS_WIDE ? TILE_COLS : TILE_ROWS)
#define SUMS (NARROW_LINES / 2)  // of an item

// K-tiles in local memory, as a ring buffer; see fragments.cl.
#define STAGES 3

typedef struct {
    float4 wide[BLOCK_VECTORS(WIDE_LINES)], narrow[BLOCK_VECTORS(NARROW_LINES)];
} Stage;

// The high or the low parts of a K-tile's narrow lines, as core matrices of 8 lines by 4 floats.
#define CORES_DEEP (BLOCK_DEPTH / 4)
typedef float Parts[NARROW_LINES / 8][CORES_DEEP][WARP];

typedef union {
    struct {
        Parts high, low;
        Stage stages[STAGES];
    };
    ResultTile results;
    KTile k_tile;
} Shared;

// ---- Splitting ----

// Scaled by this, even a denormal float has a normal low part, which a tensor core reads in full.
// Large sums overflow instead, and that shows.
#define SCALE 0x1p24f

typedef struct {
    float4 high, low;
} Split;

// Veltkamp's splitting: added to 2^13 times itself, a float has its last 13 bits rounded away.
Split split(float4 values) {
    const float4 sum = values * (8193 * SCALE);
    const float4 high = fma(values, -8192 * SCALE, sum);
    const Split parts = {high, fma(values, SCALE, -high)};
    return parts;
}

void put_quarter(local float* cores, float4 values) {
    cores[0 * WARP + lane_id()] = values.s0;
    cores[1 * WARP + lane_id()] = values.s1;
    cores[2 * WARP + lane_id()] = values.s2;
    cores[3 * WARP + lane_id()] = values.s3;
}

// A warp takes 8 lines and 16 values of k at a time.
INLINE void split_narrow_lines(local Shared* shared, local const float4* block, Factor narrow) {
#pragma unroll
    for (uint turn = 0; turn < NARROW_LINES / 4 / WARPS; turn++) {
        const uint line = (turn * WARPS / 2 + warp_id() / 2) * 8, k = warp_id() % 2 * 16;
        const Split parts = split(read_quarter(block, narrow, line, k));
        put_quarter(shared->high[line / 8][k / 4], parts.high);
        put_quarter(shared->low[line / 8][k / 4], parts.low);
    }
    show_stores_to_products();
}

// Gives what the lane passes to a wgmma, for each 8 values of k.
INLINE void split_wide_lines(local const float4* block, Factor wide, float4* high, float4* low) {
#pragma unroll
    for (uint k = 0; k < BLOCK_DEPTH; k += 16) {
        const Split upper = split(read_quarter(block, wide, 16 * warp_id(), k));
        const Split lower = split(read_quarter(block, wide, 16 * warp_id() + 8, k));
        high[k / 8] = (float4)(upper.high.lo, lower.high.lo).s0213;
        high[k / 8 + 1] = (float4)(upper.high.hi, lower.high.hi).s0213;
        low[k / 8] = (float4)(upper.low.lo, lower.low.lo).s0213;
        low[k / 8 + 1] = (float4)(upper.low.hi, lower.low.hi).s0213;
    }
}

// ---- The loop over k ----

INLINE void start_products(float* terms, const float4* wide, local Parts* narrow, bool adds) {
    const ulong first = describe_lines((local const uint4*)narrow, CORE, CORES_DEEP * CORE);
#pragma unroll
    for (uint k = 0; k < BLOCK_DEPTH; k += 8) {
#pragma unroll
        for (uint line = 0; line < NARROW_LINES; line += 32) {
            start_tf32_product(terms + line / 2, wide[k / 8],
                               first + (line / 8 * CORES_DEEP + k / 4) * CORE, adds || k > 0);
        }
    }
}

INLINE void start_stage(local Stage* stages, Factor wide, Factor narrow, uint k, uint turn) {
    const uint start = turn * BLOCK_DEPTH;
    if (start < k) {
        const uint depth = min(k - start, (uint)BLOCK_DEPTH);
        start_block(stages[turn % STAGES].wide, wide, start, depth);
        start_block(stages[turn % STAGES].narrow, narrow, start, depth);
    }
    end_batch();
}

INLINE void sum_over_k(local Shared* shared, Factor a, bool a_is_along_k, Factor b,
                       bool b_is_along_k, uint k, float* sums) {
    a.is_along_k = a_is_along_k;
    b.is_along_k = b_is_along_k;
    const Factor wide = A_IS_WIDE ? a : b, narrow = A_IS_WIDE ? b : a;
    for (uint turn = 0; turn < STAGES - 1; turn++)
        start_stage(shared->stages, wide, narrow, k, turn);

    float terms[SUMS] = {0};
    for (uint turn = 0; turn * BLOCK_DEPTH < k; turn++) {
        FINISH_BATCHES_BUT(STAGES - 2);
        barrier(CLK_LOCAL_MEM_FENCE);  // this K-tile has arrived, and the last one is done
        local const Stage* stage = &shared->stages[turn % STAGES];
        float4 high[BLOCK_DEPTH / 8], low[BLOCK_DEPTH / 8];
        split_narrow_lines(shared, stage->narrow, narrow);
        split_wide_lines(stage->wide, wide, high, low);
        barrier(CLK_LOCAL_MEM_FENCE);

        // The small terms first, while there is little to round away.
        begin_products();
        start_products(terms, low, &shared->high, false);
        start_products(terms, high, &shared->low, true);
        start_products(terms, high, &shared->high, true);
        end_products();
        start_stage(shared->stages, wide, narrow, k, turn + STAGES - 1);
        wait_for_products();
#pragma unroll
        for (uint n = 0; n < SUMS; n++) sums[n] += finished(terms[n]);
    }
}

FOR_GROUPS_OF(GROUP)
kernel void multiply_direct(Product each, Batch batch, global const float* a, global const float* b,
                            global float* c, global const float* bias) {
    LARGE_LOCAL(Shared, shared);
    const Product p = select_product(product_index(each), each, batch, &a, &b, &c, &bias);
    const Place corner = tile_corner(p);
    const Factor rows = factor_of(a, p.a, corner.row, TILE_ROWS, !A_IS_WIDE);
    const Factor cols = factor_of(b, p.b, corner.col, TILE_COLS, A_IS_WIDE);

    // With a copy of the loop for each pair of transposes, every offset in it is a constant.
    float sums[SUMS] = {0};
    if (rows.is_along_k && cols.is_along_k) {
        sum_over_k(shared, rows, true, cols, true, p.k, sums);
    } else if (rows.is_along_k) {
        sum_over_k(shared, rows, true, cols, false, p.k, sums);
    } else if (cols.is_along_k) {
        sum_over_k(shared, rows, false, cols, true, p.k, sums);
    } else {
        sum_over_k(shared, rows, false, cols, false, p.k, sums);
    }

    // As in step 6, a tile with a result that is not finite is done again without tensor cores.
    float total = 0;
#pragma unroll
    for (uint n = 0; n < SUMS; n++) {
        total += sums[n];
        sums[n] *= 1 / (SCALE * SCALE);
    }
    if (group_any(!isfinite(total))) {
        multiply_tile(p, a, b, c, bias, &shared->k_tile);
    } else {
        store_sums(p, c, bias, &shared->results, sums, !A_IS_WIDE);
    }
}
