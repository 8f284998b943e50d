// For a matrix times a vector, or times a few vectors, and for batches of tiny matrices. These use
// each element so seldom that only memory counts, and a tile would be mostly empty. So there are no
// tiles here. A team of items makes a small block of results: each member adds up every n-th term,
// straight from global memory, and then the team adds its members' sums.

#ifndef GROUP
#define GROUP 128
#endif
#ifndef ITEM_ROWS
#define ITEM_ROWS 4
#endif
#ifndef ITEM_COLS
#define ITEM_COLS 4
#endif
#ifndef AT_ONCE
#define AT_ONCE 4  // an item loads the terms of so many turns before it uses any
#endif

#include "add_parts.cl"
#include "dots.cl"

#define BLOCK (ITEM_ROWS * ITEM_COLS)

// A block's lines are spread evenly over the matrix, so neighbouring teams read neighbouring lines.
typedef struct {
    uint index;  // of its product
    uint row, col;
    uint row_gap, col_gap;
} Block;

// Neighbouring blocks lie along the longer side of C.
Block find_block(Product p, uint number) {
    const uint down = (p.a.lines + ITEM_ROWS - 1) / ITEM_ROWS;
    const uint across = (p.b.lines + ITEM_COLS - 1) / ITEM_COLS;
    const uint index = number / (down * across), within = number % (down * across);
    const Block in_a_column = {index, within % down, within / down, down, across};
    const Block in_a_row = {index, within / across, within % across, down, across};
    return p.a.lines > p.b.lines ? in_a_column : in_a_row;
}

// Past the last line, that line is read again and its results are not stored.
void add_own_terms(Product p, global const float* a, global const float* b, Block block,
                   uint member, uint team_size, float* sums) {
    size_t a_starts[ITEM_ROWS], b_starts[ITEM_COLS];
#pragma unroll
    for (uint i = 0; i < ITEM_ROWS; i++) {
        a_starts[i] = index_of(p.a, min(block.row + i * block.row_gap, p.a.lines - 1), member);
    }
#pragma unroll
    for (uint j = 0; j < ITEM_COLS; j++) {
        b_starts[j] = index_of(p.b, min(block.col + j * block.col_gap, p.b.lines - 1), member);
    }

    const uint turns = (p.k + team_size - 1 - member) / team_size;
    const size_t a_step = (size_t)team_size * p.a.k_stride;
    const size_t b_step = (size_t)team_size * p.b.k_stride;
    for (uint first = 0; first < turns; first += AT_ONCE) {
        float a_values[AT_ONCE][ITEM_ROWS], b_values[AT_ONCE][ITEM_COLS];
#pragma unroll
        for (uint turn = 0; turn < AT_ONCE; turn++, a += a_step, b += b_step) {
            const bool exists = first + turn < turns;
#pragma unroll
            for (uint i = 0; i < ITEM_ROWS; i++) a_values[turn][i] = exists ? a[a_starts[i]] : 0;
#pragma unroll
            for (uint j = 0; j < ITEM_COLS; j++) b_values[turn][j] = exists ? b[b_starts[j]] : 0;
        }
#pragma unroll
        for (uint turn = 0; turn < AT_ONCE; turn++) {
#pragma unroll
            for (uint n = 0; n < BLOCK; n++) {
                sums[n] += a_values[turn][n / ITEM_COLS] * b_values[turn][n % ITEM_COLS];
            }
        }
    }
}

// Neighbouring items have to read neighbouring addresses. If the larger factor is stored along k,
// they are members of one team. If not, they are the same member of neighbouring teams.
FOR_GROUPS_OF(GROUP)
kernel void multiply_thin(Product each, Batch batch, global const float* a, global const float* b,
                          global float* c, global const float* bias, uint team_size,
                          uint is_along_k) {
    local float shared_sums[BLOCK][GROUP];
    const uint id = get_local_id(0), teams = GROUP / team_size;
    const uint team = is_along_k ? id / team_size : id % teams;
    const uint member = is_along_k ? id % team_size : id / teams;
    const uint member_gap = is_along_k ? 1 : teams;
    const Block block = find_block(each, (uint)get_group_id(0) * teams + team);
    const bool has_work = block.index < batch.count * batch.parts;
    const Product p = select_product(has_work ? block.index : 0, each, batch, &a, &b, &c, &bias);

    float sums[BLOCK] = {0};
    if (has_work) add_own_terms(p, a, b, block, member, team_size, sums);

    // A tree, as in reduce. In each round the upper half of the members hand their sums down.
    for (uint half_team = team_size / 2; half_team > 0; half_team /= 2) {
        if (member >= half_team && member < 2 * half_team) {
#pragma unroll
            for (uint n = 0; n < BLOCK; n++) shared_sums[n][id] = sums[n];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (member < half_team) {
#pragma unroll
            for (uint n = 0; n < BLOCK; n++) sums[n] += shared_sums[n][id + half_team * member_gap];
        }
    }

    if (!has_work || member > 0) return;
#pragma unroll
    for (uint n = 0; n < BLOCK; n++) {
        const uint row = block.row + n / ITEM_COLS * block.row_gap;
        store_result(p, c, bias, row, block.col + n % ITEM_COLS * block.col_gap, sums[n]);
    }
}
