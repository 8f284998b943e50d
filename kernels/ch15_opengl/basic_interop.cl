// Four corners in the order of a triangle strip, and a colour for each. The vertices are packed,
// three floats each, so they are written with vstore3: a float3 takes the room of four.
void make_square(global float* corners, global float* colours, float half_width, float depth,
                 float3 hue) {
    for (int corner = 0; corner < 4; corner++) {
        const float x = corner % 2 == 0 ? -half_width : half_width;
        const float y = corner < 2 ? -half_width : half_width;
        vstore3((float3)(x, y, depth), corner, corners);
        vstore3(0.25f * corner * hue, corner, colours);
    }
}

// Nothing here shows that the buffers belong to OpenGL.
kernel void make_squares(global float* red_corners, global float* red_colours,
                         global float* green_corners, global float* green_colours,
                         global float* blue_corners, global float* blue_colours) {
    make_square(red_corners, red_colours, 0.15f, 1.0f, (float3)(1.0f, 0.0f, 0.0f));
    make_square(green_corners, green_colours, 0.30f, 0.0f, (float3)(0.0f, 1.0f, 0.0f));
    make_square(blue_corners, blue_colours, 0.45f, -1.0f, (float3)(0.0f, 0.0f, 1.0f));
}
