// Copies the odd values to `kept`, with no gaps and with one atomic operation for each group.
kernel void keep_odd(global const uint* values, uint count, global uint* kept,
                     global uint* kept_count) {
    // An item past the end must not return early: the whole group has to reach each call.
    const size_t i = get_global_id(0);
    const uint value = i < count ? values[i] : 0;
    const uint keeps = value % 2;

    const uint kept_before_me = work_group_scan_exclusive_add(keeps);
    const uint kept_by_group = work_group_reduce_add(keeps);

    // The first item claims room for the group, and tells the others where it starts.
    uint start = 0;
    if (get_local_id(0) == 0) start = atomic_add(kept_count, kept_by_group);
    start = work_group_broadcast(start, 0);

    if (keeps) kept[start + kept_before_me] = value;
}
