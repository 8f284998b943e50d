kernel void negate(global float* data) {
    const size_t i = get_global_id(0);
    data[i] = -data[i];
}
