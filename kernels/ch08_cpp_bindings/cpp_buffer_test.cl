// Turns each element from its column's number into its place in the whole matrix.
kernel void add_row_start(global float* matrix) {
    const size_t row_start = get_global_id(1) * get_global_size(0);
    matrix[row_start + get_global_id(0)] += row_start;
}
