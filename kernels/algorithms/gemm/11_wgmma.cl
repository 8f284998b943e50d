// The half pairs of step 7 on NVIDIA's Hopper, whose tensor cores reach their full speed only with
// the instruction wgmma. It reads its factors straight from local memory, and runs in the
// background. A copy engine fills the local memory. The work-items are left with little to do.

#ifndef GROUP
#define GROUP 256  // a warp group for every 64 rows of the tile
#endif
#ifndef ITEM_ROWS
#define ITEM_ROWS 4  // always
#define ITEM_COLS 16
#endif
#define MAX_ACROSS TENSOR_ACROSS
#define K_PADDING WGMMA_DEPTH

#include "../hopper.cl"
#include "4_register_tiles.cl"
#include "result_tile.cl"
#include "scaled_halves.cl"
#include "wgmma_ptx.cl"

// K-tiles in local memory, as a ring buffer; see fragments.cl.
#define STAGES 3
#define FRAGMENTS_DEEP (WGMMA_DEPTH / FRAGMENT)

typedef struct {
    Fragment a[FRAGMENTS_DEEP][TILE_ROWS / FRAGMENT], b[FRAGMENTS_DEEP][TILE_COLS / FRAGMENT];
} Stage;

// For a tile of 128x128 this is 192 KiB.
typedef struct {
    union {
        Stage stages[STAGES];
        ResultTile results;
        KTile k_tile;
    };
    Mbarrier is_full[STAGES];
    Mbarrier is_free[STAGES];
} Shared;

// ---- The order within a fragment ----

// It is eight core matrices of 8 uint4 each. The first four are the upper 8 lines: two of high
// halves, and two of low ones.
#define HIGH 0
#define LOW (2 * CORE)

void write_fragment(Lines lines, uint start, uint4 upper, uint4 lower) {
    const uint g = lane_id() / 4, t = lane_id() % 4;
    global uint2* own = (global uint2*)(fragment_at(lines, start) + t / 2 * CORE + g) + t % 2;
    own[2 * HIGH] = upper.lo;
    own[2 * LOW] = upper.hi;
    own[2 * (WARP + HIGH)] = lower.lo;
    own[2 * (WARP + LOW)] = lower.hi;
}

// The lines from this fragment's on.
ulong lines_from(local const Fragment* fragment) {
    return describe_lines((local const uint4*)fragment, CORE, 4 * CORE);
}

// ---- The loop over k ----

// The products of high halves are added up in float after each K-tile, because a tensor core rounds
// towards zero. Those with a low half are too small for that to matter.
void multiply_stage(local const Stage* stage, float* high, float* low) {
    ulong a = lines_from(&stage->a[0][warp_id() / 4 * 4]), b = lines_from(&stage->b[0][0]);
    begin_products();
#pragma unroll
    for (uint depth = 0; depth < FRAGMENTS_DEEP; depth++) {
        start_half_product(high, a + HIGH, b + HIGH, depth > 0);
        start_half_product(low, a + LOW, b + HIGH, true);
        start_half_product(low, a + HIGH, b + LOW, true);
        a += sizeof(stage->a[0]) / sizeof(uint4);
        b += sizeof(stage->b[0]) / sizeof(uint4);
    }
    end_products();
    wait_for_products();
}

// For one item to call. It first waits until all warps have finished with the stage's last K-tile.
void start_stage(local Shared* shared, global const uchar* a, global const uchar* b, uint turn) {
    const uint s = turn % STAGES;
    local Stage* stage = &shared->stages[s];
    if (turn >= STAGES) wait_for_phase(&shared->is_free[s], turn / STAGES - 1);
    arrive_and_announce(&shared->is_full[s], sizeof(Stage));
    start_bulk_copy(stage->a, a + turn * sizeof(stage->a), sizeof(stage->a), &shared->is_full[s]);
    start_bulk_copy(stage->b, b + turn * sizeof(stage->b), sizeof(stage->b), &shared->is_full[s]);
}

// No barrier holds the warp groups together. While one adds, the other has the tensor cores.
void sum_over_k(local Shared* shared, global const uchar* a, global const uchar* b, uint turns,
                float* sums) {
    const bool starts_copies = get_local_id(0) == 0;
    if (starts_copies) {
        for (uint s = 0; s < STAGES; s++) {
            init_mbarrier(&shared->is_full[s], 1);
            init_mbarrier(&shared->is_free[s], WARPS);
        }
        for (uint turn = 0; turn < STAGES - 1 && turn < turns; turn++) {
            start_stage(shared, a, b, turn);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    float high[WGMMA_SUMS] = {0}, low[WGMMA_SUMS] = {0};
    for (uint turn = 0; turn < turns; turn++) {
        const uint s = turn % STAGES, ahead = turn + STAGES - 1;
        wait_for_phase(&shared->is_full[s], turn / STAGES);
        multiply_stage(&shared->stages[s], high, low);
        if (lane_id() == 0) arrive(&shared->is_free[s]);
        if (starts_copies && ahead < turns) start_stage(shared, a, b, ahead);
        warp_barrier();
#pragma unroll
        for (uint n = 0; n < WGMMA_SUMS; n++) sums[n] += finished(high[n]);
    }
#pragma unroll
    for (uint n = 0; n < WGMMA_SUMS; n++) sums[n] += finished(low[n]) * (1 / LOW_SCALE);
}

FOR_GROUPS_OF(GROUP)
kernel void multiply_fragments(Product each, Batch batch, global const float* a,
                               global const float* b, global float* c, global const float* bias,
                               global const float* a_panels, global const float* b_panels,
                               Spacing a_lines, Spacing b_lines, global const LineScale* a_scales,
                               global const LineScale* b_scales) {
    LARGE_LOCAL(Shared, shared);
    const Place corner = tile_corner(each);
    const uint a_line = start_of(a_lines, batch.parts, product_index(each)) + corner.row;
    const uint b_line = start_of(b_lines, batch.parts, product_index(each)) + corner.col;
    float sums[WGMMA_SUMS] = {0};
    sum_over_k(shared, (global const uchar*)(a_panels + panel_start(a_line, each.k)),
               (global const uchar*)(b_panels + panel_start(b_line, each.k)),
               padded_k(each.k) / WGMMA_DEPTH, sums);

    a_scales += a_line + 16 * warp_id() + lane_id() / 4;
    b_scales += b_line + lane_id() % 4 * 2;
    bool has_nan = false;
#pragma unroll
    for (uint n = 0; n < WGMMA_SUMS; n++) {
        sums[n] = unscale(sums[n], a_scales[n / 2 % 2 * 8], b_scales[n / 4 * 8 + n % 2]);
        has_nan |= isnan(sums[n]);
    }

    const Product p = select_product(product_index(each), each, batch, &a, &b, &c, &bias);
    if (group_any(has_nan)) {
        multiply_tile(p, a, b, c, bias, &shared->k_tile);
    } else {
        store_sums(p, c, bias, &shared->results, sums, false);
    }
}
