// Draws the picture that samples use when they are given none.

#include <math.h>

#include "ocia_png.h"

static void paint(cl_ushort* pixel, double red, double green, double blue) {
    pixel[0] = cl_ushort(red * FULL_VALUE);
    pixel[1] = cl_ushort(green * FULL_VALUE);
    pixel[2] = cl_ushort(blue * FULL_VALUE);
    pixel[3] = FULL_VALUE;
}

Picture test_card(size_t width, size_t height) {
    Picture card = blank_picture(width, height);
    const double aspect = double(width) / double(height);
    const size_t square = height / 10 + 1;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            cl_ushort* pixel = &card.rgba[4 * (y * width + x)];
            const double across = double(x) / double(width), down = double(y) / double(height);
            if (x < 4 * square && y < 4 * square) {
                const double shade = double((x / square + y / square) % 2);
                paint(pixel, shade, shade, shade);
            } else if (hypot((across - 0.65) * aspect, down - 0.55) < 0.3) {
                paint(pixel, 1.0, 0.8, 0.1);
            } else {
                paint(pixel, 0.6 * across, 0.2 + 0.5 * down, 0.7);
            }
        }
    }
    return card;
}
