// The kernel cannot tell a sub-buffer from a buffer: its first element has index 0 either way.
kernel void negate(global float* data) {
    const size_t i = get_global_id(0);
    data[i] = -data[i];
}
