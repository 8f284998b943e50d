// Each work-item turns one column of B into a row, where its elements are neighbours.
kernel void transpose_b(global const float* b, global float* b_transposed, uint inner, uint cols) {
    const size_t col = get_global_id(0);
    if (col >= cols) return;
    for (size_t k = 0; k < inner; k++) b_transposed[col * inner + k] = b[k * cols + col];
}

// vload4 needs only a float's alignment, so a row may start anywhere and have any length.
float dot_rows(global const float* x, global const float* y, uint length) {
    float sum = 0.0f;
    for (uint i = 0; i < length / 4; i++) sum += dot(vload4(i, x), vload4(i, y));
    for (uint i = length - length % 4; i < length; i++) sum += x[i] * y[i];
    return sum;
}

// Each work-item computes one row of C.
kernel void multiply(global const float* a, global const float* b_transposed, global float* c,
                     uint rows, uint inner, uint cols) {
    const size_t row = get_global_id(0);
    if (row >= rows) return;
    for (size_t col = 0; col < cols; col++) {
        c[row * cols + col] = dot_rows(a + row * inner, b_transposed + col * inner, inner);
    }
}
