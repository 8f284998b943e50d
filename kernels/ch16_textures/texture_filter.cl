constant sampler_t SAMPLER =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// Sharpens the columns from `first_column` on, and copies those before it. The weights are 9 for
// the centre and -1 for its eight neighbours. They add up to 1, so a flat area stays as it is.
kernel void sharpen(read_only image2d_t source, global uchar4* pixels, int first_column) {
    const int2 position = (int2)(get_global_id(0), get_global_id(1));
    const int width = get_image_width(source);
    if (position.x >= width) return;

    // Signed, because the sum can fall below zero.
    const int4 centre = convert_int4(read_imageui(source, SAMPLER, position));
    int4 sum = 10 * centre;  // the loop takes one away again
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            sum -= convert_int4(read_imageui(source, SAMPLER, position + (int2)(dx, dy)));
        }
    }
    const int4 result = position.x >= first_column ? sum : centre;
    pixels[position.y * width + position.x] = convert_uchar4_sat(result);
}
