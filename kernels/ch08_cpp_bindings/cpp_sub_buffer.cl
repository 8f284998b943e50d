// The kernel cannot tell a sub-buffer from a buffer: its element 0 is at the region's origin.
kernel void negate(global float* values) {
    const size_t i = get_global_id(0);
    values[i] = -values[i];
}
