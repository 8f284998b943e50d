// Makes, indexes and compares pictures in memory.

#include <stdlib.h>

#include <algorithm>

#include "ocia_png.h"

Picture blank_picture(size_t width, size_t height, const PngFormat& format) {
    return {width, height, std::vector<cl_ushort>(4 * width * height), format};
}

static size_t clamp_to_edge(long long position, size_t size) {
    return position < 0 ? 0 : std::min(size_t(position), size - 1);
}

const cl_ushort* pixel_at(const Picture& picture, long long x, long long y) {
    const size_t column = clamp_to_edge(x, picture.width);
    const size_t row = clamp_to_edge(y, picture.height);
    return &picture.rgba[4 * (row * picture.width + column)];
}

bool same_picture(const Picture& got, const Picture& want, int tolerance) {
    if (got.width != want.width || got.height != want.height) {
        return expect(false, "expected %zux%zu pixels, got %zux%zu", want.width, want.height,
                      got.width, got.height);
    }
    const char* const channels[] = {"red", "green", "blue", "alpha"};
    for (size_t i = 0; i < want.rgba.size(); i++) {
        if (abs(got.rgba[i] - want.rgba[i]) <= tolerance) continue;
        const size_t x = i / 4 % want.width, y = i / 4 / want.width;
        return expect(false, "%s of pixel (%zu, %zu): expected %d, got %d", channels[i % 4], x, y,
                      want.rgba[i], got.rgba[i]);
    }
    return true;
}
