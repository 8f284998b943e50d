// The end of split K, for every step. The step has left the sums of each part in scratch memory, as
// sums[matrix][part][row][col]. Adding them with atomics would take no second launch, but their
// order, and so the last bits of the results, would change from run to run.
#pragma once

#include "shared.cl"

#define LOADS 8  // that an item has in flight

// A team of items adds up one run of parts, which lie `gap` apart, and each member takes up to
// PARTS_AN_ITEM of them. If there are several runs the team leaves its sum in the first part of its
// own, and the host launches again with a wider gap.
kernel void add_parts(Product p, Batch batch, global float* sums, uint parts, uint gap, uint runs,
                      uint team_size, global float* c, global const float* bias) {
    local float shared_sums[GROUP];
    const uint id = get_local_id(0), teams = GROUP / team_size, member = id / teams;
    const uint team = (uint)get_group_id(0) * teams + id % teams, results = p.a.lines * p.b.lines;
    const uint result = team % results, run = team / results % runs, matrix = team / results / runs;
    const bool has_work = matrix < batch.count;

    const uint run_length = team_size * PARTS_AN_ITEM, first = run * run_length * gap;
    const uint count = has_work ? min((parts - first + gap - 1) / gap, run_length) : 0;
    global float* run_sums = sums + (matrix * parts + first) * results + result;
    float sum = 0;
    for (uint start = member; start < count; start += LOADS * team_size) {
#pragma unroll
        for (uint i = 0; i < LOADS; i++) {
            const uint part = start + i * team_size;
            sum += part < count ? run_sums[part * gap * results] : 0;
        }
    }

    // A tree, as in reduce. In each round the upper half of the members hand their sums down.
    for (uint half_team = team_size / 2; half_team > 0; half_team /= 2) {
        if (member >= half_team && member < 2 * half_team) shared_sums[id] = sum;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (member < half_team) sum += shared_sums[id + half_team * teams];
    }

    if (!has_work || member > 0) return;
    if (runs > 1) {
        *run_sums = sum;
    } else {
        store_result(p, c + start_of(batch.c, 1, matrix), bias + batch.bias_offset,
                     result / p.b.lines, result % p.b.lines, sum);
    }
}
