// The matrix is stored by columns, each `rows` floats long. Step k works on rows k and below.

// Finds the unit normal of the mirror that takes column k onto the diagonal, and writes what the
// column then becomes. It runs as a single work-item, for about as long as each item of reflect.
kernel void find_mirror(global float* matrix, global float* normal, uint rows, uint k) {
    global float* column = matrix + (size_t)k * rows;
    float squares_below = 0.0f;
    for (uint i = k + 1; i < rows; i++) squares_below += column[i] * column[i];

    // The normal points from the column's image to the column. Either sign would do for the
    // image; the opposite of column[k]'s makes the subtraction an addition, which loses no digits.
    const float diagonal = -copysign(sqrt(column[k] * column[k] + squares_below), column[k]);
    const float first = column[k] - diagonal;
    const float normal_length = sqrt(first * first + squares_below);

    // A column of zeros is done already. It gets a normal of zeros, which changes nothing.
    const float scale = normal_length > 0.0f ? 1.0f / normal_length : 0.0f;
    normal[k] = first * scale;
    column[k] = diagonal;
    for (uint i = k + 1; i < rows; i++) {
        normal[i] = column[i] * scale;
        column[i] = 0.0f;
    }
}

// vec_reflect for long vectors. Each work-item mirrors one of the columns right of column k, and
// keeps its dot product to itself.
kernel void reflect(global float* matrix, global const float* normal, uint rows, uint k,
                    uint all_cols) {
    const size_t col = k + 1 + get_global_id(0);
    if (col >= all_cols) return;
    global float* column = matrix + col * rows;

    float along_normal = 0.0f;
    for (uint i = k; i < rows; i++) along_normal += column[i] * normal[i];
    for (uint i = k; i < rows; i++) column[i] -= 2.0f * along_normal * normal[i];
}
