// Lab 3: turn a picture a quarter turn clockwise, between two buffers with padded rows.

// Launched over the source in work-groups of 8x8, with width and height rounded up to whole groups.
// Both pitches are in bytes.
kernel void quarter_turn(global const float* source, int source_pitch, global float* target,
                         int target_pitch, int width, int height) {
    // BEGIN SOLUTION
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height) return;

    // An index counts floats, and a pitch counts bytes.
    const int source_stride = source_pitch / sizeof(float);
    const int target_stride = target_pitch / sizeof(float);

    // The left column becomes the top row, and the top row becomes the right column.
    const int target_row = x;
    const int target_column = height - 1 - y;
    target[target_row * target_stride + target_column] = source[y * source_stride + x];
    // END SOLUTION
    //> // Find this work-item's pixel in the source.
    //> // Work out its row and column in the target, and copy it there.
}
