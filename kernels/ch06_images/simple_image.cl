// A sampler says how coordinates become pixels. This one counts in whole pixels, repeats the edge
// for anything outside, and does not blend. Integer reads allow no blending.
constant sampler_t SAMPLER =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// A kernel either reads an image or writes it, so there are two.
kernel void darken(read_only image2d_t source, write_only image2d_t result) {
    const int2 position = (int2)(get_global_id(0), get_global_id(1));

    // A read always gives four channels. This image has only the first.
    uint4 pixel = read_imageui(source, SAMPLER, position);
    pixel.x -= 0x1000 * position.x + 0x4000 * position.y;
    write_imageui(result, position, pixel);
}
