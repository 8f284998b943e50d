// Brings a frame's pixels to the host.

#include <math.h>

#include "ocia_gl.h"

Picture read_frame(size_t width, size_t height) {
    std::vector<GLubyte> bytes(4 * width * height);
    glReadPixels(0, 0, GLsizei(width), GLsizei(height), GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());

    Picture frame = blank_picture(width, height);
    const size_t row_size = 4 * width;
    for (size_t y = 0; y < height; y++) {
        const GLubyte* row = &bytes[(height - 1 - y) * row_size];  // OpenGL starts at the bottom
        for (size_t i = 0; i < row_size; i++) {
            const bool is_alpha = i % 4 == 3;
            frame.rgba[y * row_size + i] = is_alpha ? FULL_VALUE : cl_ushort(257 * row[i]);
        }
    }
    return frame;
}

PixelPlace pixel_of_point(const Picture& frame, double x, double y) {
    const double column = floor((1 + x) / 2 * double(frame.width));
    const double row = floor((1 - y) / 2 * double(frame.height));
    return {int(column), int(row)};
}
