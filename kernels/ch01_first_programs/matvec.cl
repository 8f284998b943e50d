// Each work-item computes one element of the result. A matrix row is four floats, which is one
// float4, so the built-in dot() multiplies and adds in a single call.
kernel void matvec(global const float4* rows, global const float4* vector, global float* result) {
    const size_t row = get_global_id(0);
    result[row] = dot(rows[row], *vector);
}
