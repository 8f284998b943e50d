// Lab 11: how far a walk goes uphill, from the heights along its way.

#define GROUP_SIZE 64

// rises[i] is the change in height from point i - 1 to point i, and rises[0] is 0.
kernel void find_rises(global const int* heights, uint n, global int* rises) {
    // Place 0 holds the height just before the group's own.
    local int tile[1 + GROUP_SIZE];
    const size_t i = get_global_id(0);
    const size_t item = get_local_id(0);

    if (item == 0) tile[0] = heights[i > 0 ? i - 1 : 0];
    // BEGIN SOLUTION
    // An item past the end has nothing to fetch, but may not return before the barrier.
    if (i < n) tile[item + 1] = heights[i];
    // END SOLUTION
    //> tile[item + 1] = heights[i];
    // BEGIN SOLUTION
    barrier(CLK_LOCAL_MEM_FENCE);  // the flag names the memory that the items share
    // END SOLUTION
    //> barrier(CLK_GLOBAL_MEM_FENCE);

    if (i < n) rises[i] = tile[item + 1] - tile[item];
}

// Adds the rises that are above 0 to *climb. A group sums its own first, to save global atomics.
kernel void add_climb(global const int* rises, uint n, global int* climb) {
    local int group_climb;
    const size_t i = get_global_id(0);
    const size_t item = get_local_id(0);

    if (item == 0) group_climb = 0;
    // BEGIN SOLUTION
    barrier(CLK_LOCAL_MEM_FENCE);  // or the 0 could wipe out what a quicker item has added
    // END SOLUTION
    if (i < n && rises[i] > 0) atomic_add(&group_climb, rises[i]);
    barrier(CLK_LOCAL_MEM_FENCE);

    if (item == 0) atomic_add(climb, group_climb);
}
