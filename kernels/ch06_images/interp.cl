// The host defines SCALE with a -D option. Each work-item makes one pixel of the larger image.

constant sampler_t NEAREST =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t LINEAR =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

// Integer coordinates name one pixel exactly, however large the scale.
kernel void nearest(read_only image2d_t source, write_only image2d_t result) {
    const int2 position = (int2)(get_global_id(0), get_global_id(1));
    if (position.x >= get_image_width(result)) return;  // no sampler guards a write
    write_imagef(result, position, read_imagef(source, NEAREST, position / SCALE));
}

// Float coordinates name a point, and the sampler blends the four pixels around it.
// Pixel i covers the range from i to i + 1, so its centre is at i + 0.5.
kernel void linear(read_only image2d_t source, write_only image2d_t result) {
    const int2 position = (int2)(get_global_id(0), get_global_id(1));
    if (position.x >= get_image_width(result)) return;
    const float2 point = (convert_float2(position) + 0.5f) / SCALE;
    write_imagef(result, position, read_imagef(source, LINEAR, point));
}
