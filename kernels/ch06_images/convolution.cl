// The colour stored under a transparent pixel is arbitrary and must not show. So as far as a
// neighbour is more transparent than the centre, the centre's colour stands in for it.
float3 visible_colour(float4 neighbour, float4 centre) {
    if (neighbour.w >= centre.w) return neighbour.xyz;
    return mix(centre.xyz, neighbour.xyz, neighbour.w / centre.w);
}

// All work-items read the same weight at the same time, which is what constant memory is fast at.
kernel void convolution(read_only image2d_t source, write_only image2d_t result, sampler_t sampler,
                        constant float* weights, int radius) {
    const int2 position = (int2)(get_global_id(0), get_global_id(1));
    if (position.x >= get_image_width(result)) return;  // no sampler guards a write
    const float4 centre = read_imagef(source, sampler, position);

    float3 sum = 0.0f;
    int tap = 0;
    for (int dy = -radius; dy <= radius; dy++) {
        for (int dx = -radius; dx <= radius; dx++) {
            // No test for the border: the sampler repeats the edge pixels.
            const float4 neighbour = read_imagef(source, sampler, position + (int2)(dx, dy));
            sum += weights[tap++] * visible_colour(neighbour, centre);
        }
    }

    // Writing to a UNORM image clamps to 0..1, so a negative sum becomes black. Alpha is kept.
    write_imagef(result, position, (float4)(sum, centre.w));
}
