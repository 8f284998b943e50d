// What steps 6 and 7 share: the order within their fragments, and the loop over k.
//
// A fragment is what a warp passes to a tensor core. Each lane holds eight of its elements, as two
// uint4. These steps store fragments lane by lane, so one load gives a lane just what an mma takes.
#pragma once

#ifndef GROUP
#define GROUP 128
#endif
#ifndef ITEM_ROWS
#define ITEM_ROWS 8
#endif
#ifndef ITEM_COLS
#define ITEM_COLS 16
#endif
#define MAX_ACROSS TENSOR_ACROSS

#include "4_register_tiles.cl"
#include "fragment_panels.cl"
#include "tensor_ptx.cl"

// A group's warps form a grid two columns wide, and each makes this many 16x8 blocks of sums.
#define BLOCKS_DOWN (ITEM_ROWS / 2)
#define BLOCKS_ACROSS (ITEM_COLS / 2)

// K-tiles in local memory. For a 128x128 tile of C, they fill the 48 KiB that a group may have.
#define STAGES 3

typedef struct {
    Fragment a[TILE_ROWS / FRAGMENT], b[TILE_COLS / FRAGMENT];
} Stage;

typedef float Sums[BLOCKS_DOWN][BLOCKS_ACROSS][4];

// An mma takes the two lines of A interleaved, and those of B one at a time.
void write_fragment(Lines lines, uint start, uint4 upper, uint4 lower) {
    global uint4* fragment = fragment_at(lines, start);
    const uint4 first = (uint4)(upper.lo, lower.lo), second = (uint4)(upper.hi, lower.hi);
    fragment[lane_id()] = lines.is_b ? first : first.s0213;
    fragment[lane_id() + WARP] = lines.is_b ? second : second.s0213;
}

// Each step defines this: it adds the product of the warp's fragments to its sums.
void add_fragments(local const Fragment* a, local const Fragment* b, Sums sums);

// A uint4 of B serves two blocks.
uint2 for_block(uint4 b, uint j) {
    return j % 2 == 0 ? b.lo : b.hi;
}

void add_to_block(float block[4], float4 terms) {
    block[0] += terms.s0;
    block[1] += terms.s1;
    block[2] += terms.s2;
    block[3] += terms.s3;
}

void start_stage(local Stage* stages, global const uint4* a, global const uint4* b, uint turn) {
    const uint id = get_local_id(0);
    local Stage* stage = &stages[turn % STAGES];
    a += (size_t)turn * (TILE_ROWS / FRAGMENT * FRAGMENT_VECTORS);
    b += (size_t)turn * (TILE_COLS / FRAGMENT * FRAGMENT_VECTORS);
#pragma unroll
    for (uint i = 0; i < TILE_ROWS / FRAGMENT * FRAGMENT_VECTORS; i += GROUP) {
        start_copy((local uint4*)stage->a + id + i, a + id + i);
    }
#pragma unroll
    for (uint i = 0; i < TILE_COLS / FRAGMENT * FRAGMENT_VECTORS; i += GROUP) {
        start_copy((local uint4*)stage->b + id + i, b + id + i);
    }
}

// Where the warp's sums begin, inside the tile.
Place warp_corner() {
    const Place corner = {warp_id() / 2 * 16 * BLOCKS_DOWN, warp_id() % 2 * 8 * BLOCKS_ACROSS};
    return corner;
}

// The stages form a ring buffer: while one K-tile is multiplied, the next ones are being copied in.
void sum_over_k(Product p, global const uint4* a, global const uint4* b, local Stage* stages,
                Sums sums) {
    const Place tile = tile_corner(p), warp = warp_corner();
    a += panel_start(tile.row, p.k) / 4;
    b += panel_start(tile.col, p.k) / 4;
    const uint turns = (p.k + FRAGMENT - 1) / FRAGMENT;
    for (uint turn = 0; turn < STAGES - 1; turn++) {
        if (turn < turns) start_stage(stages, a, b, turn);
        end_batch();
    }
    for (uint turn = 0; turn < turns; turn++) {
        FINISH_BATCHES_BUT(STAGES - 2);
        barrier(CLK_LOCAL_MEM_FENCE);  // this K-tile has arrived, and the last one is done
        if (turn + STAGES - 1 < turns) start_stage(stages, a, b, turn + STAGES - 1);
        end_batch();
        local const Stage* stage = &stages[turn % STAGES];
        add_fragments(stage->a + warp.row / FRAGMENT, stage->b + warp.col / FRAGMENT, sums);
    }
}

// The place in C of this lane's sums[i][j][e].
Place place_of_sum(Product p, uint i, uint j, uint e) {
    const Place tile = tile_corner(p), warp = warp_corner();
    const Place place = {tile.row + warp.row + 16 * i + lane_id() / 4 + e / 2 * 8,
                         tile.col + warp.col + 8 * j + lane_id() % 4 * 2 + e % 2};
    return place;
}

// Stores the sums, unless a NaN among them says that the tile has to be done again without tensor
// cores. So infinities, NaN and overflow come out exactly as they do in step 4.
void store_or_redo(Product each, Batch batch, global const float* a, global const float* b,
                   global float* c, global const float* bias, local KTile* k_tile, Sums sums) {
    const Product p = select_product(product_index(each), each, batch, &a, &b, &c, &bias);

    // n counts through sums[i][j][e]; unrolled, every index is a constant.
    bool has_nan = false;
#pragma unroll
    for (uint n = 0; n < ITEM_ROWS * ITEM_COLS; n++) {
        has_nan |= isnan(sums[n / 4 / BLOCKS_ACROSS][n / 4 % BLOCKS_ACROSS][n % 4]);
    }
    if (group_any(has_nan)) {
        multiply_tile(p, a, b, c, bias, k_tile);
        return;
    }
#pragma unroll
    for (uint n = 0; n < ITEM_ROWS * ITEM_COLS; n++) {
        const uint i = n / 4 / BLOCKS_ACROSS, j = n / 4 % BLOCKS_ACROSS, e = n % 4;
        const Place place = place_of_sum(p, i, j, e);
        store_result(p, c, bias, place.row, place.col, sums[i][j][e]);
    }
}
