// A buffer has no rows of its own. The kernel imposes them, as the host's pitches do.
kernel void add_column(global float* matrix) {
    const size_t column = get_global_id(0);
    const size_t row = get_global_id(1);
    matrix[row * get_global_size(0) + column] += (float)column;
}
