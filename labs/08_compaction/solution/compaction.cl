// Lab 8: keep the values that are above a threshold, in their order and without gaps.

#define GROUP_SIZE 64

// BEGIN SOLUTION
// Returns the sum of `value` over the items before this one, and leaves the whole group's sum in
// the last place of `sums`. It has barriers, so every item of the group has to call it.
uint sum_before(uint value, local uint* sums) {
    const uint item = get_local_id(0);
    uint sum = value;
    sums[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint back = 1; back < GROUP_SIZE; back *= 2) {
        if (item >= back) sum += sums[item - back];
        barrier(CLK_LOCAL_MEM_FENCE);  // all have read before any writes
        sums[item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return sum - value;
}

// END SOLUTION
//> // All three kernels can use one function that scans a work-group. Write it here, and pass it a
//> // `local uint*`: only a kernel can declare a local array.

// Launched in work-groups of 64, with n rounded up to a whole number of groups.
kernel void count_kept(global const int* values, uint n, int threshold, global uint* group_counts) {
    // BEGIN SOLUTION
    local uint sums[GROUP_SIZE];
    const size_t i = get_global_id(0);
    const bool keep = i < n && values[i] > threshold;
    sum_before(keep, sums);
    if (get_local_id(0) == 0) group_counts[get_group_id(0)] = sums[GROUP_SIZE - 1];
    // END SOLUTION
    //> // Write how many of this group's values are kept.
}

// Launched as one work-group of 64, however large `groups` is.
kernel void find_starts(global const uint* group_counts, uint groups, global uint* group_starts,
                        global uint* count) {
    // BEGIN SOLUTION
    local uint sums[GROUP_SIZE];
    uint carried = 0;  // the sum of the earlier batches
    for (uint first = 0; first < groups; first += GROUP_SIZE) {
        const uint group = first + get_local_id(0);
        const uint before = sum_before(group < groups ? group_counts[group] : 0, sums);
        if (group < groups) group_starts[group] = carried + before;
        carried += sums[GROUP_SIZE - 1];
        barrier(CLK_LOCAL_MEM_FENCE);  // the next batch overwrites sums
    }
    if (get_local_id(0) == 0) *count = carried;
    // END SOLUTION
    //> // Write for each group the sum of the counts before it, and in *count the sum of all.
}

// Launched like count_kept.
kernel void copy_kept(global const int* values, uint n, int threshold,
                      global const uint* group_starts, global int* kept) {
    // BEGIN SOLUTION
    local uint sums[GROUP_SIZE];
    const size_t i = get_global_id(0);
    const bool keep = i < n && values[i] > threshold;
    const uint place = sum_before(keep, sums);
    if (keep) kept[group_starts[get_group_id(0)] + place] = values[i];
    // END SOLUTION
    //> // Copy each value that is kept to its place.
}
