// The first `items` work-items share the array, however long it is. Each steps over the others'
// elements, so that neighbouring items touch neighbouring memory.
kernel void scale(global const int* in, global int* out, uint count, uint items) {
    const size_t item = get_global_id(0);
    if (item >= items) return;  // the launch is rounded up to whole work-groups

    const size_t vectors = count / 4;
    for (size_t i = item; i < vectors; i += items) {
        vstore4(2 * (vload4(i, in) + 1) / 3, i, out);
    }

    // Up to three ints are left over.
    for (size_t i = 4 * vectors + item; i < count; i += items) {
        out[i] = 2 * (in[i] + 1) / 3;
    }
}
