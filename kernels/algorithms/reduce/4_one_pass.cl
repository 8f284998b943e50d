// Step 4 (NVIDIA): save the second launch. Each group counts itself as finished, and the one that
// finds itself last combines the partial results. The order of the operations does not depend on
// which group that is, so a float sum comes out the same on every run. last_group.cl has this.

#include "3_vectors.cl"
#include "last_group.cl"

// Told the group's size, the compiler keeps to 32 registers, with which a compute unit is full.
__attribute__((reqd_work_group_size(GROUP, 1, 1))) kernel void reduce_in_one_pass(
    global const T* input, ulong input_offset, ulong count, volatile global T* partials,
    global uint* finished_groups, global T* result, ulong result_offset) {
    local T tree[GROUP];
    local int is_last;
    const T mine = reduce_my_share(input + input_offset, count);
    reduce_groups(mine, tree, &is_last, partials, finished_groups, result + result_offset);
}
