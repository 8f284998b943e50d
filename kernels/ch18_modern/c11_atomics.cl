// Three ways to add up an array. Each call says what order it needs, and among which work-items.

// Any operation can be made atomic: work out the new value, and store it only if the old one is
// still there. A failed exchange puts the current value into `seen`.
kernel void sum_by_exchange(global const float* values, global atomic_float* sum) {
    const float value = values[get_global_id(0)];
    float seen = atomic_load_explicit(sum, memory_order_relaxed, memory_scope_device);
    bool is_stored = false;
    while (!is_stored) {
        is_stored =
            atomic_compare_exchange_weak_explicit(sum, &seen, seen + value, memory_order_relaxed,
                                                  memory_order_relaxed, memory_scope_device);
    }
}

#ifdef HAS_FLOAT_ADD
// The same in one call, with cl_ext_float_atomics. Relaxed is enough: nothing else depends on it.
kernel void sum_by_float_add(global const float* values, global atomic_float* sum) {
    atomic_fetch_add_explicit(sum, values[get_global_id(0)], memory_order_relaxed,
                              memory_scope_device);
}
#endif

// Each item leaves its value in ordinary memory and takes a ticket. Whoever gets the last ticket
// adds them all, although they come from other work-groups. Nobody waits for anybody.
kernel void sum_by_last_item(global const float* values, global float* sum, global float* left,
                             global atomic_uint* tickets) {
    left[get_global_id(0)] = values[get_global_id(0)];

    // Release: the write above is visible before the ticket is. Acquire: the reads below see what
    // the holders of all earlier tickets wrote.
    const uint ticket =
        atomic_fetch_add_explicit(tickets, 1u, memory_order_acq_rel, memory_scope_device);
    if (ticket == get_global_size(0) - 1) {
        float total = 0;
        for (size_t i = 0; i < get_global_size(0); i++) total += left[i];
        *sum = total;
    }
}
