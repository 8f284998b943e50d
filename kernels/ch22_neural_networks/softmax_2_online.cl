// Step 2: one pass finds both the maximum and the sum. Whenever the maximum grows, the sum so far
// is rescaled to it. Both passes move four floats at a time.
#pragma once

#include "group.cl"

// A float4 has to start at a multiple of four floats, and a row need not. So a row is a run of
// whole vectors, and up to three leftover floats at each end.
typedef struct {
    size_t first_float, first_vector;
    uint vectors, leading, leftovers;
} Row;

Row row_of_group(uint cols) {
    Row row;
    row.first_float = get_group_id(0) * cols;
    row.first_vector = (row.first_float + 3) / 4;
    row.leading = min((uint)(4 * row.first_vector - row.first_float), cols);
    row.vectors = (cols - row.leading) / 4;
    row.leftovers = cols - 4 * row.vectors;
    return row;
}

size_t leftover_index(Row row, uint i) {
    return row.first_float + (i < row.leading ? i : i + 4 * row.vectors);
}

// `sum` is the sum of exp(x - max) over the values seen so far.
typedef struct {
    float max, sum;
} Running;

Running with_values(Running old, float4 x) {
    const float new_max = fmax(old.max, max_of_4(x));
    const Running next = {new_max, old.sum * exp(old.max - new_max) + sum_of_4(exp(x - new_max))};
    return next;
}

// Memory is slow to answer, so an item asks for several vectors at once. It gets -INFINITY, which
// adds nothing, for those past the row's end.
#define AT_ONCE 4

void load_vectors(float4* x, global const float4* in, Row row, uint first) {
#pragma unroll
    for (uint i = 0; i < AT_ONCE; i++) {
        const uint v = first + i * GROUP;
        x[i] = v < row.vectors ? in[row.first_vector + v] : (float4)(-INFINITY);
    }
}

// Takes in this item's share of the leftovers, and of the vectors from `first` on.
Running read_row(Running own, global const float4* in, Row row, uint first) {
    for (uint v = first + get_local_id(0); v < row.vectors; v += AT_ONCE * GROUP) {
        float4 x[AT_ONCE];
        load_vectors(x, in, row, v);
#pragma unroll
        for (uint i = 0; i < AT_ONCE; i++) own = with_values(own, x[i]);
    }
    for (uint i = get_local_id(0); i < row.leftovers; i += GROUP) {
        const float x = ((global const float*)in)[leftover_index(row, i)];
        own = with_values(own, (float4)(x, -INFINITY, -INFINITY, -INFINITY));
    }
    return own;
}

Running whole_row(Running own, local float* maxima, local float* sums) {
    Running all;
    all.max = group_max(own.max, maxima);
    all.sum = group_sum(own.sum * exp(own.max - all.max), sums);
    return all;
}

// Reads the same values again, and writes their results. It goes backwards, because what was read
// last is the likeliest to be still in the cache.
void write_row(Running all, global const float4* in, global float4* out, Row row, uint first) {
    const float scale = reciprocal_or_zero(all.sum);
    const uint turns = (sub_sat(row.vectors, first) + AT_ONCE * GROUP - 1) / (AT_ONCE * GROUP);
    for (uint turn = turns; turn > 0; turn--) {
        const uint v = first + (turn - 1) * AT_ONCE * GROUP + get_local_id(0);
        float4 x[AT_ONCE];
        load_vectors(x, in, row, v);
#pragma unroll
        for (uint i = 0; i < AT_ONCE; i++) {
            const uint own = v + i * GROUP;
            if (own < row.vectors) out[row.first_vector + own] = exp(x[i] - all.max) * scale;
        }
    }
    for (uint i = get_local_id(0); i < row.leftovers; i += GROUP) {
        const size_t index = leftover_index(row, i);
        ((global float*)out)[index] = exp(((global const float*)in)[index] - all.max) * scale;
    }
}

FIXED_GROUP kernel void online(global const float4* in, global float4* out, uint cols) {
    local float maxima[GROUP], sums[GROUP];
    const Row row = row_of_group(cols);
    const Running nothing = {LOWEST, 0};
    const Running own = read_row(nothing, in, row, 0);
    write_row(whole_row(own, maxima, sums), in, out, row, 0);
}
