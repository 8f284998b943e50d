// Moves the keys that have a 0 in this bit ahead of those that have a 1. Each side keeps its order,
// so the work of the lower bits is not undone.
ushort8 split(ushort8 vector, int bit) {
    // A vector's lanes cannot be indexed by a variable; an array's elements can.
    ushort keys[8], zeros[8] = {0}, ones[8] = {0};
    vstore8(vector, 0, keys);
    ushort zero_count = 0, one_count = 0;
    for (int i = 0; i < 8; i++) {
        if ((keys[i] >> bit) & 1) {
            ones[one_count++] = keys[i];
        } else {
            zeros[zero_count++] = keys[i];
        }
    }

    // In shuffle2, 0 to 7 pick from the first vector and 8 to 15 from the second.
    // With three zeros the picks are 0 1 2 8 9 10 11 12.
    const ushort8 lanes = (ushort8)(0, 1, 2, 3, 4, 5, 6, 7);
    const ushort8 picks = select(lanes, lanes + one_count, lanes >= zero_count);
    return shuffle2(vload8(0, zeros), vload8(0, ones), picks);
}

kernel void radix_sort8(global ushort8* rows) {
    ushort8 keys = rows[get_global_id(0)];
    for (int bit = 0; bit < 16; bit++) keys = split(keys, bit);
    rows[get_global_id(0)] = keys;
}
