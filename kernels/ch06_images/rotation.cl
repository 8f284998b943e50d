// Each work-item fetches the source of one result pixel. Sending each source pixel to its new place
// instead would leave holes, and write some places twice.
//
// `sine` and `cosine` are whole numbers in which ONE, a -D option, stands for 1.
kernel void rotation(global const ushort4* source, global ushort4* result, int width, int height,
                     long sine, long cosine) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width) return;  // the last work-group of a row may reach past its end

    // From the picture's centre to this pixel's centre, in half pixels to keep it whole.
    const int dx = 2 * x + 1 - width;
    const int dy = 2 * y + 1 - height;

    // Turn that back and measure from the corner again. A pixel is now 2 * ONE long.
    const long from_x = cosine * dx - sine * dy + (long)width * ONE;
    const long from_y = sine * dx + cosine * dy + (long)height * ONE;
    const long column = from_x / (2L * ONE);
    const long row = from_y / (2L * ONE);

    // A new buffer holds anything, so the empty corners have to be written too.
    ushort4 pixel = (ushort4)(0);
    if (from_x >= 0 && from_y >= 0 && column < width && row < height) {
        pixel = source[row * width + column];
    }
    result[y * width + x] = pixel;
}
