kernel void negate(global const float* in, global float* out) {
    const size_t i = get_global_id(0);
    out[i] = -in[i];
}
