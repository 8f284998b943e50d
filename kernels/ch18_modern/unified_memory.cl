// The kernel cannot tell the three kinds of allocation apart, or any of them from a buffer.
kernel void look_up(global const uint* keys, global const uint* table, global uint* found,
                    uint count) {
    const size_t i = get_global_id(0);
    if (i < count) found[i] = table[keys[i]];
}
