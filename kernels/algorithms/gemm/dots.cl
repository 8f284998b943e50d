// Step 10 for its commonest case: a matrix that is stored along k, times one vector. Each result is
// then the dot product of a stored row and the vector. A team's size is a constant here, so an item
// finds its terms at constant offsets, and has registers to spare for many loads at once.
#pragma once

#ifndef DOT_TEAM
#define DOT_TEAM 32
#define DOT_LINES 4  // that a team takes
#endif

#include "shared.cl"

#define TEAM (DOT_TEAM < GROUP ? DOT_TEAM : GROUP)
#define DOT_TURNS (DOT_LINES == 1 ? 8 : 4)  // whose terms an item loads before it uses any

// Past the last line, that line is read again and its results are not stored.
void add_own_dot_terms(global const float* matrix, Operand operand, uint first_line,
                       global const float* vector, uint vector_stride, uint k, float* sums) {
    global const float* lines[DOT_LINES];
#pragma unroll
    for (uint i = 0; i < DOT_LINES; i++) {
        lines[i] = matrix + index_of(operand, min(first_line + i, operand.lines - 1), 0);
    }
    for (uint start = (uint)get_local_id(0) % TEAM; start < k; start += DOT_TURNS * TEAM) {
        float values[DOT_TURNS][DOT_LINES], factors[DOT_TURNS];
#pragma unroll
        for (uint turn = 0; turn < DOT_TURNS; turn++) {
            const bool exists = start + turn * TEAM < k;
            const size_t at = (size_t)start + turn * TEAM;
            factors[turn] = exists ? vector[at * vector_stride] : 0;
#pragma unroll
            for (uint i = 0; i < DOT_LINES; i++) values[turn][i] = exists ? lines[i][at] : 0;
        }
        // Added to each other first, the terms round the long sum less often.
#pragma unroll
        for (uint i = 0; i < DOT_LINES; i++) {
            float terms = 0;
#pragma unroll
            for (uint turn = 0; turn < DOT_TURNS; turn++) terms += values[turn][i] * factors[turn];
            sums[i] += terms;
        }
    }
}

FOR_GROUPS_OF(GROUP)
kernel void multiply_dots(Product each, Batch batch, global const float* a, global const float* b,
                          global float* c, global const float* bias) {
    local float shared_sums[DOT_LINES][GROUP];
    const bool a_is_matrix = each.a.lines > each.b.lines;
    const Operand matrix = a_is_matrix ? each.a : each.b, vector = a_is_matrix ? each.b : each.a;
    const uint id = get_local_id(0), member = id % TEAM;
    const uint team = (uint)get_group_id(0) * (GROUP / TEAM) + id / TEAM;
    const uint teams_a_product = (matrix.lines + DOT_LINES - 1) / DOT_LINES;
    const uint index = team / teams_a_product, first_line = team % teams_a_product * DOT_LINES;
    const bool has_work = index < batch.count * batch.parts;
    const Product p = select_product(has_work ? index : 0, each, batch, &a, &b, &c, &bias);

    float sums[DOT_LINES] = {0};
    add_own_dot_terms(a_is_matrix ? a : b, matrix, first_line, a_is_matrix ? b : a, vector.k_stride,
                      has_work ? p.k : 0, sums);

    for (uint half_team = TEAM / 2; half_team > 0; half_team /= 2) {
        if (member >= half_team && member < 2 * half_team) {
#pragma unroll
            for (uint i = 0; i < DOT_LINES; i++) shared_sums[i][id] = sums[i];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (member < half_team) {
#pragma unroll
            for (uint i = 0; i < DOT_LINES; i++) sums[i] += shared_sums[i][id + half_team];
        }
    }

    if (!has_work || member > 0) return;
#pragma unroll
    for (uint i = 0; i < DOT_LINES; i++) {
        const uint line = first_line + i;
        store_result(p, c, bias, a_is_matrix ? line : 0, a_is_matrix ? 0 : line, sums[i]);
    }
}
