// Every work-item adds 1 to each of its group's two counters.
kernel void count_items(global int* plain_counts, global int* atomic_counts) {
    local int plain_count, atomic_count;
    const bool is_first = get_local_id(0) == 0;

    // Local memory starts undefined. One item clears it, and the others wait until it has.
    if (is_first) {
        plain_count = 0;
        atomic_count = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    plain_count++;              // A RACE: two items can load the same value, and one count is lost
    atomic_inc(&atomic_count);  // load, add and store as one step that nothing can come between

    barrier(CLK_LOCAL_MEM_FENCE);
    if (is_first) {
        plain_counts[get_group_id(0)] = plain_count;
        atomic_counts[get_group_id(0)] = atomic_count;
    }
}
