// Reads at the centre of one pixel after another, and goes on past the image's right edge.
kernel void read_row(read_only image2d_t image, sampler_t sampler, global float* reds) {
    const size_t i = get_global_id(0);
    const float2 place = (float2)((i + 0.5f) / get_image_width(image), 0.5f);
    reds[i] = read_imagef(image, sampler, place).x;
}
