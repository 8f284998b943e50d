// texture_squares: put pictures on shapes with texture objects and texture coordinates.
//
// A texture is an OpenCL image and its sampler in one object. Each corner names its place in the
// texture, and the fragment shader looks up the places in between.
// Try: change GL_LINEAR to GL_NEAREST and enlarge the --window. The check then fails, as it should.

#include <math.h>

#include <algorithm>

#include "ocia.h"
#include "ocia_files.h"
#include "ocia_gl.h"

static const float HALF_WIDTHS[3] = {0.15f, 0.30f, 0.45f}, DEPTHS[3] = {1, 0, -1};
static const float DEGREE = 3.14159265f / 180, TILT = 25 * DEGREE, ZOOM = 0.8f;
static const int TEXELS = 32;  // along each side of a texture

static float turn_at(size_t frame) {
    return float(45 + 20 * sin(0.03 * double(frame))) * DEGREE;
}

// Red checks, a green box off the centre, and blue stripes.
static GLubyte texel(int square, int x, int y, int channel) {
    const bool is_bright[3] = {(x / 8 + y / 8) % 2 == 0, x >= 4 && x < 20 && y >= 12 && y < 28,
                               y / 4 % 2 == 0};
    if (channel == square) return is_bright[square] ? 240 : 150;
    return is_bright[square] ? 190 : 30;
}

static void fill_texture(GLuint texture, int square) {
    GLubyte texels[TEXELS][TEXELS][3];  // OpenGL wants each row to be a multiple of 4 bytes
    for (int y = 0; y < TEXELS; y++) {
        for (int x = 0; x < TEXELS; x++) {
            for (int c = 0; c < 3; c++) texels[y][x][c] = texel(square, x, y, c);
        }
    }
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, TEXELS, TEXELS, 0, GL_RGB, GL_UNSIGNED_BYTE, texels);

    // The default for shrinking needs smaller copies (mipmaps), and gives black without them.
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

// What GL_LINEAR does: a blend of the four texels whose centres surround the place.
static double blend_on_host(int square, double across, double up, int channel) {
    const double x = std::clamp(across * TEXELS - 0.5, 0.0, TEXELS - 1.0);
    const double y = std::clamp(up * TEXELS - 0.5, 0.0, TEXELS - 1.0);
    double sum = 0;
    for (const int row : {int(y), int(y) + 1}) {
        for (const int column : {int(x), int(x) + 1}) {
            const double weight = (1 - fabs(x - column)) * (1 - fabs(y - row));
            sum += weight * texel(square, column, row, channel);
        }
    }
    return sum / 255;
}

// Follows the line of sight through a point of the screen to the first square that it meets.
// Returns false near an edge, where OpenGL may give the pixel to either side.
static bool colour_on_host(double screen_x, double screen_y, double turn, double colour[3]) {
    colour[0] = colour[1] = colour[2] = 1;
    for (int i = 0; i < 3; i++) {
        const double x = (screen_x / ZOOM - DEPTHS[i] * sin(turn)) / cos(turn);
        const double turned_z = DEPTHS[i] * cos(turn) - x * sin(turn);
        const double y = (screen_y / ZOOM + turned_z * sin(TILT)) / cos(TILT);
        const double outside = fmax(fabs(x), fabs(y)) - HALF_WIDTHS[i];
        if (fabs(outside) < 0.005) return false;
        if (outside > 0) continue;

        const double across = (x / HALF_WIDTHS[i] + 1) / 2, up = (y / HALF_WIDTHS[i] + 1) / 2;
        for (int c = 0; c < 3; c++) colour[c] = blend_on_host(i, across, up, c);
        break;
    }
    return true;
}

static bool frame_is_right(const Picture& frame, double turn) {
    Picture expected = frame;
    for (size_t row = 0; row < frame.height; row++) {
        for (size_t column = 0; column < frame.width; column++) {
            const double x = double(2 * column + 1) / double(frame.width) - 1;
            const double y = 1 - double(2 * row + 1) / double(frame.height);
            double colour[3];
            if (!colour_on_host(x, y, turn, colour)) continue;
            cl_ushort* pixel = &expected.rgba[4 * (row * frame.width + column)];
            for (int c = 0; c < 3; c++) pixel[c] = cl_ushort(colour[c] * FULL_VALUE);
        }
    }
    // Hardware holds the corners' positions and the blend's weights with about 8 bits of fraction.
    // Across a sharp edge of a pattern, that adds up to a few 8-bit steps.
    return same_picture(frame, expected, 6 * 257);
}

int main(int argc, char** argv) {
    CanvasOptions options;
    std::string output;
    parse_args(argc, argv,
               {window_option(&options), frames_option(&options),
                text_option("--output", &output, "FILE", "where to save the last frame as a PNG")});
    if (!output.empty()) require_writable(output);

    Canvas canvas = open_canvas("texture_squares", 300, 300, options);
    const GLuint shaders = build_shaders("appb_opengl_basics/texture_squares.vert",
                                         "appb_opengl_basics/texture_squares.frag");

    GLuint textures[3];
    glGenTextures(3, textures);
    std::vector<float> corners;
    for (int i = 0; i < 3; i++) {
        fill_texture(textures[i], i);
        const float w = HALF_WIDTHS[i], z = DEPTHS[i];
        corners.insert(corners.end(), {-w, -w, z, w, -w, z, -w, w, z, w, w, z});
    }
    std::vector<float> places;
    for (int i = 0; i < 3; i++) places.insert(places.end(), {0, 0, 1, 0, 0, 1, 1, 1});

    // All three squares share one vertex array: 3 floats of position and 2 of place a corner.
    GLuint array, buffers[2];
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, sizeof(float[12][3]), corners.data(), GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ARRAY_BUFFER, sizeof(float[12][2]), places.data(), GL_STATIC_DRAW);
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(1);

    glUseProgram(shaders);
    glUniform1f(glGetUniformLocation(shaders, "tilt"), TILT);
    glUniform1f(glGetUniformLocation(shaders, "zoom"), ZOOM);
    glEnable(GL_DEPTH_TEST);
    glClearColor(1, 1, 1, 1);

    while (next_frame(&canvas)) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUniform1f(glGetUniformLocation(shaders, "turn"), turn_at(canvas.frame));
        for (int i = 0; i < 3; i++) {
            glBindTexture(GL_TEXTURE_2D, textures[i]);
            glDrawArrays(GL_TRIANGLE_STRIP, 4 * i, 4);
        }
    }
    const Picture frame = read_frame(canvas.width, canvas.height);
    const float turn = turn_at(canvas.frame);
    printf("frame %zu: three textures, turned by %.0f degrees\n", canvas.frame, turn / DEGREE);

    glDeleteBuffers(2, buffers);
    glDeleteVertexArrays(1, &array);
    glDeleteTextures(3, textures);
    glDeleteProgram(shaders);
    close_canvas(&canvas);

    const bool passed = frame_is_right(frame, turn);
    if (passed && !output.empty()) write_png(output, frame);
    return report(passed);
}
