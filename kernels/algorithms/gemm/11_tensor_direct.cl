// The three TF32 products of step 6 for the shapes of step 9: narrow, shallow and small products,
// where packing would cost more than the tensor cores gain. The floats go from A and B straight to
// local memory, one by one, and so need no alignment. A warp splits them as it reads them there.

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
#include "tensor_ptx.cl"

// A group's four warps form a grid, and each makes this many 16x8 blocks of sums.
#define WARPS_ACROSS (ACROSS / 4)
#define BLOCKS_DOWN (ITEM_ROWS / 2)
#define BLOCKS_ACROSS (ITEM_COLS / 2)

// A K-tile has 16 values of k. As many are on their way as fit 32 KiB, and at least two.
typedef float4 Line[4];
#define STAGES_THAT_FIT (512 / (TILE_ROWS + TILE_COLS))
#ifndef STAGES
#define STAGES (STAGES_THAT_FIT < 3 ? 3 : STAGES_THAT_FIT > 8 ? 8 : STAGES_THAT_FIT)
#endif

typedef struct {
    Line a[TILE_ROWS], b[TILE_COLS];
} Stage;

typedef float4 Sums[BLOCKS_DOWN][BLOCKS_ACROSS];

// ---- From A and B to local memory ----

// Lines keep their quarters in different orders, so that the same quarter of eight lines is in
// eight different groups of banks. This is known as swizzling.
local float4* quarter_of(local Line* lines, uint line, uint quarter) {
    return &lines[line][quarter ^ (line / 2 % 4)];
}

// An item copies one value of k, of every eighth line. Neighbouring items take what are neighbours
// in memory.
void start_lines(local Line* to, uint count, global const float* matrix, Operand operand,
                 uint first_line, uint start, uint k_end) {
    const uint id = get_local_id(0);
    const uint line = operand.k_stride == 1 ? id / 16 : id % 8;
    const uint k = operand.k_stride == 1 ? id % 16 : id / 8;
    const int lines_left = start + k < k_end ? (int)(operand.lines - first_line - line) : 0;
    local float* slot = (local float*)quarter_of(to, line, k / 4) + k % 4;
    global const float* element = matrix + index_of(operand, first_line + line, start + k);
#pragma unroll
    for (int i = 0; i < (int)count; i += 8) {
        start_float_copy(slot + 16 * i, element, i < lines_left);
        element += (size_t)8 * operand.line_stride;
    }
}

// ---- Multiplying ----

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

void add_k_tile(local Stage* stage, Sums sums) {
    const Place warp = warp_corner();
    const uint g = lane_id() / 4, t = lane_id() % 4;
    Split b[BLOCKS_ACROSS];
#pragma unroll
    for (uint j = 0; j < BLOCKS_ACROSS; j++) {
        b[j] = split(*quarter_of(stage->b + warp.col + 8 * j, g, t));
    }
#pragma unroll
    for (uint i = 0; i < BLOCKS_DOWN; i++) {
        const Split upper = split(*quarter_of(stage->a + warp.row + 16 * i, g, t));
        const Split lower = split(*quarter_of(stage->a + warp.row + 16 * i + 8, g, t));
#pragma unroll
        for (uint j = 0; j < BLOCKS_ACROSS; j++) {
            float4 terms = add_product(upper.low, lower.low, b[j].high, 0);
            terms = add_product(upper.high, lower.high, b[j].low, terms);
            sums[i][j] += add_product(upper.high, lower.high, b[j].high, terms);
        }
    }
}

void start_stage(Product p, global const float* a, global const float* b, Place corner,
                 local Stage* stages, uint turn) {
    local Stage* stage = &stages[turn % STAGES];
    if (turn * 16 < p.k) {
        start_lines(stage->a, TILE_ROWS, a, p.a, corner.row, turn * 16, p.k);
        start_lines(stage->b, TILE_COLS, b, p.b, corner.col, turn * 16, p.k);
    }
    end_batch();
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
    const Place corner = tile_corner(p), warp = warp_corner();

    Sums sums = {{0}};
    for (uint turn = 0; turn < STAGES - 1; turn++) start_stage(p, a, b, corner, shared.stages, turn);
    for (uint turn = 0; turn * 16 < p.k; turn++) {
        FINISH_BATCHES_BUT(STAGES - 2);
        barrier(CLK_LOCAL_MEM_FENCE);  // this K-tile has arrived, and the last one is done
        start_stage(p, a, b, corner, shared.stages, turn + STAGES - 1);
        add_k_tile(&shared.stages[turn % STAGES], sums);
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
