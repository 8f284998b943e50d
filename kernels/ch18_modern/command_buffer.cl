// In Pascal's triangle each number is the sum of the two above it.
kernel void next_row(global const uint* row, global uint* next) {
    const size_t i = get_global_id(0);
    next[i] = row[i] + (i > 0 ? row[i - 1] : 0);
}
