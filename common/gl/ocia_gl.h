// Something for OpenGL to draw on, with or without a display; shader files; reading a frame.
//
//     Canvas canvas = open_canvas("title", 300, 300, options);
//     while (next_frame(&canvas)) draw(canvas.frame);
//     const Picture frame = read_frame(canvas.width, canvas.height);
//     close_canvas(&canvas);
#pragma once

#include <epoxy/gl.h>

#include <string>

#include "ocia.h"
#include "ocia_png.h"

// ---- Command line ----

struct CanvasOptions {
    bool window = false;
    size_t frames = 0;  // 0: a single frame, or in a window as many as it takes until it is closed
};

Option window_option(CanvasOptions* options);
Option frames_option(CanvasOptions* options);

// ---- The canvas ----

struct GLFWwindow;

struct Canvas {
    size_t width, height;  // of the last frame; a window starts at this size
    size_t frame;          // the number of the frame to draw, from 0

    // The window system's names for the context. OpenCL needs them to share objects with it.
    bool uses_glx;  // else EGL
    void* context;
    void* display;

    // The frame loop's own.
    GLFWwindow* window;  // null without --window
    size_t frames_wanted, frames_begun;
    double frame_began_ms;
    bool is_last_frame;
    GLuint framebuffer, renderbuffers[2];
};

// Makes a core-profile OpenGL 3.3 context current, and prints its renderer on stderr. Without
// --window the context comes from EGL and needs no display.
Canvas open_canvas(const char* title, size_t width, size_t height, const CanvasOptions& options);

// Shows the frame just drawn and prepares the next: a framebuffer with colour and depth, and a
// viewport that keeps the picture's shape. Ends the program if OpenGL has recorded an error.
// Returns false when the frames are done, or after Esc.
//
// A window can have any size, and its covered parts need not hold pixels. So its last frame is
// drawn once more, off the screen and at the first size, for read_frame().
bool next_frame(Canvas* canvas);

void close_canvas(Canvas* canvas);

// ---- Shaders ----

// Compiles and links two files of the kernel folder, read afresh on every run. Prints the
// compiler's log if it fails. The caller deletes the program.
GLuint build_shaders(const char* vertex_file, const char* fragment_file);

// ---- Reading a frame ----

// The current framebuffer as an opaque picture, top row first.
Picture read_frame(size_t width, size_t height);

struct PixelPlace {
    int column, row;
};

// The pixel that holds a point. As in OpenGL, x and y run from -1 to 1 and y points up.
PixelPlace pixel_of_point(const Picture& frame, double x, double y);
