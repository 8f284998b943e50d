// Built-in functions take vectors, so each work-item finds four roots in one call.
kernel void square_roots(global float4* values) {
    const size_t i = get_global_id(0);
    values[i] = sqrt(values[i]);
}
