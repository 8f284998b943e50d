// three_squares: draw coloured shapes with vertex buffers, vertex arrays and two shaders.
//
// A vertex buffer holds bytes, as a cl_mem does. A vertex array object remembers which buffer
// feeds which input of the vertex shader, and in what layout.
// Try: remove glEnable(GL_DEPTH_TEST), and watch with --window as the squares overlap.

#include <math.h>

#include "ocia.h"
#include "ocia_files.h"
#include "ocia_gl.h"

// From the nearest to the farthest. Square i is shaded in channel i: red, green, blue.
static const float HALF_WIDTHS[3] = {0.15f, 0.30f, 0.45f}, DEPTHS[3] = {1, 0, -1};
static const float DEGREE = 3.14159265f / 180, TILT = 25 * DEGREE, ZOOM = 0.8f;

static float turn_at(size_t frame) {
    return float(45 + 20 * sin(0.03 * double(frame))) * DEGREE;
}

// Makes a buffer the source of one shader input, in the vertex array that is bound.
static void feed_input(GLuint location, GLuint buffer, const float (&values)[4][3]) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof(values), values, GL_STATIC_DRAW);
    glVertexAttribPointer(location, 3, GL_FLOAT, GL_FALSE, /*packed*/ 0, /*offset*/ nullptr);
    glEnableVertexAttribArray(location);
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
        colour[0] = colour[1] = colour[2] = 0.25;
        colour[i] += 0.25 * across + 0.5 * up;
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
    // Two 8-bit steps: one for rounding the colour, one for rounding the corners' positions.
    return same_picture(frame, expected, 2 * 257);
}

int main(int argc, char** argv) {
    CanvasOptions options;
    std::string output;
    parse_args(argc, argv,
               {window_option(&options), frames_option(&options),
                text_option("--output", &output, "FILE", "where to save the last frame as a PNG")});
    if (!output.empty()) require_writable(output);

    Canvas canvas = open_canvas("three_squares", 300, 300, options);
    const GLuint shaders = build_shaders("appb_opengl_basics/three_squares.vert",
                                         "appb_opengl_basics/three_squares.frag");

    GLuint arrays[3], buffers[6];
    glGenVertexArrays(3, arrays);
    glGenBuffers(6, buffers);
    for (int i = 0; i < 3; i++) {
        // In a strip, each corner makes a triangle with the two before it.
        const float w = HALF_WIDTHS[i], z = DEPTHS[i];
        const float corners[4][3] = {{-w, -w, z}, {w, -w, z}, {-w, w, z}, {w, w, z}};
        float colours[4][3] = {};
        for (int corner = 0; corner < 4; corner++) colours[corner][i] = 0.25f * float(corner);

        glBindVertexArray(arrays[i]);
        feed_input(0, buffers[2 * i], corners);
        feed_input(1, buffers[2 * i + 1], colours);
    }

    // Uniforms are to shaders what arguments are to kernels.
    glUseProgram(shaders);
    glUniform1f(glGetUniformLocation(shaders, "tilt"), TILT);
    glUniform1f(glGetUniformLocation(shaders, "zoom"), ZOOM);
    glEnable(GL_DEPTH_TEST);
    glClearColor(1, 1, 1, 1);

    while (next_frame(&canvas)) {
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glUniform1f(glGetUniformLocation(shaders, "turn"), turn_at(canvas.frame));
        for (const GLuint array : arrays) {
            glBindVertexArray(array);
            glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        }
    }
    const Picture frame = read_frame(canvas.width, canvas.height);
    const float turn = turn_at(canvas.frame);
    printf("frame %zu: three squares, turned by %.0f degrees\n", canvas.frame, turn / DEGREE);

    glDeleteBuffers(6, buffers);
    glDeleteVertexArrays(3, arrays);
    glDeleteProgram(shaders);
    close_canvas(&canvas);

    const bool passed = frame_is_right(frame, turn);
    if (passed && !output.empty()) write_png(output, frame);
    return report(passed);
}
