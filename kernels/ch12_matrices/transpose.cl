// Matrices are stored by rows and moved in 4x4 blocks, so that global memory is both read and
// written four neighbouring floats at a time. A block waits in local memory, where reading down a
// column is cheap. Blocks at the right and bottom edges may be cut short.

// Copies the block whose top left corner is (top, left) out of a rows x cols matrix.
void load_block(global const float* matrix, size_t rows, size_t cols, size_t top, size_t left,
                local float* block) {
    for (size_t i = 0; i < 4 && top + i < rows; i++) {
        global const float* source = matrix + (top + i) * cols + left;
        if (left + 4 <= cols) {
            vstore4(vload4(0, source), i, block);
        } else {
            for (size_t j = 0; left + j < cols; j++) block[4 * i + j] = source[j];
        }
    }
}

// The block's columns become the rows of the block at (top, left) of a rows x cols matrix.
void store_transposed(global float* matrix, size_t rows, size_t cols, size_t top, size_t left,
                      local const float* block) {
    for (size_t i = 0; i < 4 && top + i < rows; i++) {
        global float* target = matrix + (top + i) * cols + left;
        if (left + 4 <= cols) {
            vstore4((float4)(block[i], block[4 + i], block[8 + i], block[12 + i]), 0, target);
        } else {
            for (size_t j = 0; left + j < cols; j++) target[j] = block[4 * j + i];
        }
    }
}

// How many blocks on or above the diagonal lie left of this column of blocks: 0, 1, 3, 6, ...
size_t blocks_before(size_t column) {
    return column * (column + 1) / 2;
}

// In place. Each work-item swaps one block on or above the diagonal with its mirror image.
// No item touches another's blocks or its part of `staging`, so there is no barrier.
kernel void transpose_square(global float* matrix, uint size, local float* staging) {
    const size_t item = get_global_id(0);
    size_t column = (size_t)sqrt(2.0f * item) + 1;  // a little too far right
    while (blocks_before(column) > item) column--;
    const size_t top = 4 * (item - blocks_before(column));
    const size_t left = 4 * column;
    if (left >= size) return;

    local float* block = staging + 32 * get_local_id(0);
    local float* mirror = block + 16;
    load_block(matrix, size, size, top, left, block);
    load_block(matrix, size, size, left, top, mirror);
    store_transposed(matrix, size, size, left, top, block);
    if (top != left) store_transposed(matrix, size, size, top, left, mirror);
}

// Any other shape has no pairs to swap, so each work-item moves one block to a second buffer.
kernel void transpose_rectangle(global const float* matrix, uint rows, uint cols,
                                local float* staging, global float* transposed) {
    const size_t blocks_across = (cols + 3) / 4;
    const size_t top = 4 * (get_global_id(0) / blocks_across);
    const size_t left = 4 * (get_global_id(0) % blocks_across);
    if (top >= rows) return;

    local float* block = staging + 16 * get_local_id(0);
    load_block(matrix, rows, cols, top, left, block);
    store_transposed(transposed, cols, rows, left, top, block);
}
