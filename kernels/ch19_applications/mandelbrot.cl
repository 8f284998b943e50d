// Each pixel is a complex number c. Counts the steps of z = z * z + c, starting at 0, until z is
// more than 2 from the origin. If that has not happened by `limit`, c counts as part of the set.
kernel void mandelbrot(global uint* counts, uint width, float2 top_left, float pixel_size,
                       uint limit) {
    const uint x = get_global_id(0), y = get_global_id(1);
    if (x >= width) return;

    const float2 c = top_left + pixel_size * (float2)((float)x, -(float)y);
    float2 z = 0.0f;
    uint steps = 0;
    while (steps < limit && z.x * z.x + z.y * z.y <= 4.0f) {
        z = (float2)(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + c;
        steps++;
    }
    counts[y * width + x] = steps;
}
