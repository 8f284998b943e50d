// The three TF32 products of step 6 for the shapes of steps 9 and 10, where packing would cost more
// than the tensor cores gain. The floats go from A and B straight to local memory, and a warp splits
// them as it reads them there.

#ifndef GROUP
#define GROUP 128  // always
#endif
#ifndef ITEM_ROWS
#define ITEM_ROWS 4
#define ITEM_COLS 8
#define MAX_ACROSS 8
#endif

#include "4_register_tiles.cl"
#include "result_tile.cl"
#include "stored_blocks.cl"

// A group's four warps form a grid, and each makes this many 16x8 blocks of sums.
#define WARPS_ACROSS (ACROSS / 4)
#define BLOCKS_DOWN (ITEM_ROWS / 2)
#define BLOCKS_ACROSS (ITEM_COLS / 2)

typedef struct {
    float4 a[BLOCK_VECTORS(TILE_ROWS)], b[BLOCK_VECTORS(TILE_COLS)];
} Stage;

// K-tiles in local memory, as in step 6.
#ifndef STAGES
#define STAGES (TILE_ROWS + TILE_COLS > 64 ? 2 : 3)
#endif

typedef float4 Sums[BLOCKS_DOWN][BLOCKS_ACROSS];

// Scaled by this, even a denormal float has a normal low part, which a tensor core reads in full.
// Large sums overflow instead, and that shows.
#define SCALE 0x1p24f

typedef struct {
    uint4 high, low;
} Split;

// Veltkamp's splitting: added to 2^13 times itself, a float has its last 13 bits rounded away.
Split split(float4 values) {
    const float4 sum = values * (8193 * SCALE);
    const float4 high = fma(values, -8192 * SCALE, sum);
    const Split parts = {as_uint4(high), as_uint4(fma(values, SCALE, -high))};
    return parts;
}

// Adds the product of 16 lines of A and 8 of B. An mma takes half of each lane's quarters.
float4 add_product(uint4 upper, uint4 lower, uint4 b, float4 terms) {
    terms = mma_tf32((uint4)(upper.s0, lower.s0, upper.s1, lower.s1), b.lo, terms);
    return mma_tf32((uint4)(upper.s2, lower.s2, upper.s3, lower.s3), b.hi, terms);
}

// Where the warp's sums begin, inside the tile.
Place warp_corner() {
    const Place corner = {warp_id() / WARPS_ACROSS * 16 * BLOCKS_DOWN,
                          warp_id() % WARPS_ACROSS * 8 * BLOCKS_ACROSS};
    return corner;
}

// For the 16 values of k from this one on.
INLINE void add_fragments(local const Stage* stage, Factor a, Factor b, uint k, Sums sums) {
    const Place warp = warp_corner();
    Split b_parts[BLOCKS_ACROSS];
#pragma unroll
    for (uint j = 0; j < BLOCKS_ACROSS; j++) {
        b_parts[j] = split(read_quarter(stage->b, b, warp.col + 8 * j, k));
    }
#pragma unroll
    for (uint i = 0; i < BLOCKS_DOWN; i++) {
        const Split upper = split(read_quarter(stage->a, a, warp.row + 16 * i, k));
        const Split lower = split(read_quarter(stage->a, a, warp.row + 16 * i + 8, k));
#pragma unroll
        for (uint j = 0; j < BLOCKS_ACROSS; j++) {
            float4 terms = add_product(upper.low, lower.low, b_parts[j].high, 0);
            terms = add_product(upper.high, lower.high, b_parts[j].low, terms);
            sums[i][j] += add_product(upper.high, lower.high, b_parts[j].high, terms);
        }
    }
}

INLINE void start_stage(local Stage* stages, Factor a, Factor b, uint k, uint turn) {
    const uint start = turn * BLOCK_DEPTH;
    if (start < k) {
        const uint depth = min(k - start, (uint)BLOCK_DEPTH);
        start_block(stages[turn % STAGES].a, a, start, depth);
        start_block(stages[turn % STAGES].b, b, start, depth);
    }
    end_batch();
}

INLINE void sum_over_k(Product p, global const float* a_matrix, bool a_is_along_k,
                       global const float* b_matrix, bool b_is_along_k, local Stage* stages,
                       Sums sums) {
    const Place corner = tile_corner(p);
    const Factor a = factor_of(a_matrix, p.a, corner.row, TILE_ROWS, a_is_along_k);
    const Factor b = factor_of(b_matrix, p.b, corner.col, TILE_COLS, b_is_along_k);
    for (uint turn = 0; turn < STAGES - 1; turn++) start_stage(stages, a, b, p.k, turn);
    for (uint turn = 0; turn * BLOCK_DEPTH < p.k; turn++) {
        FINISH_BATCHES_BUT(STAGES - 2);
        barrier(CLK_LOCAL_MEM_FENCE);  // this K-tile has arrived, and the last one is done
        start_stage(stages, a, b, p.k, turn + STAGES - 1);
        add_fragments(&stages[turn % STAGES], a, b, 0, sums);
        if (turn * BLOCK_DEPTH + 16 < p.k) add_fragments(&stages[turn % STAGES], a, b, 16, sums);
    }
}

typedef union {
    Stage stages[STAGES];
    ResultTile results;
    KTile k_tile;
} Shared;

FOR_GROUPS_OF(GROUP)
kernel void multiply_direct(Product each, Batch batch, global const float* a, global const float* b,
                            global float* c, global const float* bias) {
    local Shared shared;
    const Product p = select_product(product_index(each), each, batch, &a, &b, &c, &bias);
    const Place warp = warp_corner();

    // With a copy of the loop for each pair of transposes, every offset in it is a constant.
    Sums sums = {{0}};
    if (p.a.k_stride == 1 && p.b.k_stride == 1) {
        sum_over_k(p, a, true, b, true, shared.stages, sums);
    } else if (p.a.k_stride == 1) {
        sum_over_k(p, a, true, b, false, shared.stages, sums);
    } else if (p.b.k_stride == 1) {
        sum_over_k(p, a, false, b, true, shared.stages, sums);
    } else {
        sum_over_k(p, a, false, b, false, shared.stages, sums);
    }

    // As in step 6, a tile with a result that is not finite is done again without tensor cores.
    float4 total = 0;
#pragma unroll
    for (uint n = 0; n < BLOCKS_DOWN * BLOCKS_ACROSS; n++) {
        total += sums[n / BLOCKS_ACROSS][n % BLOCKS_ACROSS];
    }
    if (group_any(!all(isfinite(total)))) {
        multiply_tile(p, a, b, c, bias, &shared.k_tile);
        return;
    }
#pragma unroll
    for (uint n = 0; n < BLOCKS_DOWN * BLOCKS_ACROSS; n++) {
        const uint i = n / BLOCKS_ACROSS, j = n % BLOCKS_ACROSS;
        put_block(&shared.results, warp.row + 16 * i, warp.col + 8 * j,
                  sums[i][j] * (1 / SCALE / SCALE));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    store_tile(p, c, bias, &shared.results);
}
