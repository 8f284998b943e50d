// The frame loop, and the framebuffer that stands in for a window.

#include <stdlib.h>
#include <string.h>

#include "contexts.h"

Option window_option(CanvasOptions* options) {
    return flag_option("--window", &options->window, "animate in a window; Esc closes it");
}

Option frames_option(CanvasOptions* options) {
    return count_option("--frames", &options->frames,
                        "frames to draw; 0 means one, or in a window no limit", 0);
}

static const char* error_name(GLenum error) {
    switch (error) {
        case GL_INVALID_ENUM: return "GL_INVALID_ENUM";
        case GL_INVALID_VALUE: return "GL_INVALID_VALUE";
        case GL_INVALID_OPERATION: return "GL_INVALID_OPERATION";
        case GL_INVALID_FRAMEBUFFER_OPERATION: return "GL_INVALID_FRAMEBUFFER_OPERATION";
        case GL_OUT_OF_MEMORY: return "GL_OUT_OF_MEMORY";
        default: return "an unknown error";
    }
}

// An OpenGL call returns no status. The context keeps its first error until someone asks.
static void require_no_gl_error(const char* when) {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) return;
    fail("an OpenGL call failed with %s %s\n  With Mesa, MESA_DEBUG=1 names the call.",
         error_name(error), when);
}

static void create_framebuffer(Canvas* canvas) {
    GLint limit = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &limit);
    if (canvas->width > size_t(limit) || canvas->height > size_t(limit)) {
        refuse("too large: %zux%zu pixels, and this OpenGL's limit is %d a side", canvas->width,
               canvas->height, limit);
    }

    const GLenum formats[2] = {GL_RGBA8, GL_DEPTH_COMPONENT24};
    const GLenum roles[2] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    glGenFramebuffers(1, &canvas->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    glGenRenderbuffers(2, canvas->renderbuffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, canvas->renderbuffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, formats[i], GLsizei(canvas->width),
                              GLsizei(canvas->height));
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, roles[i], GL_RENDERBUFFER,
                                  canvas->renderbuffers[i]);
    }
    require_no_gl_error("while the framebuffer was made");
}

// Oclgrind is preloaded, so its LLVM functions take the place of those in Mesa's LLVM. If the two
// versions differ, llvmpipe crashes. Mesa's other CPU renderer needs no LLVM.
static void keep_mesa_clear_of_oclgrind() {
    const char* preloaded = getenv("LD_PRELOAD");
    if (!preloaded || !strstr(preloaded, "oclgrind")) return;
    setenv("GALLIUM_DRIVER", "softpipe", /*overwrite*/ 0);
    setenv("DRAW_USE_LLVM", "0", /*overwrite*/ 0);
}

Canvas open_canvas(const char* title, size_t width, size_t height, const CanvasOptions& options) {
    keep_mesa_clear_of_oclgrind();
    Canvas canvas = {};
    canvas.width = width;
    canvas.height = height;
    canvas.frames_wanted = options.frames == 0 && !options.window ? 1 : options.frames;
    if (options.window) {
        open_window(&canvas, title);
    } else {
        open_headless_context(&canvas);
    }
    fprintf(stderr, "OpenGL: %s\n", reinterpret_cast<const char*>(glGetString(GL_RENDERER)));
    create_framebuffer(&canvas);
    return canvas;
}

static void draw_off_screen(const Canvas& canvas) {
    glBindFramebuffer(GL_FRAMEBUFFER, canvas.framebuffer);
    glViewport(0, 0, GLsizei(canvas.width), GLsizei(canvas.height));
}

bool next_frame(Canvas* canvas) {
    const bool is_first = canvas->frames_begun == 0;
    require_no_gl_error(is_first ? "before the first frame" : "while a frame was drawn");
    if (canvas->is_last_frame) return false;

    if (canvas->window && !is_first) {
        const bool stays_open = show_in_window(canvas);
        if (!stays_open || canvas->frames_begun == canvas->frames_wanted) {
            canvas->is_last_frame = true;
            draw_off_screen(*canvas);
            return true;  // with the same frame number
        }
    }

    canvas->frame = canvas->frames_begun++;
    canvas->frame_began_ms = now_ms();
    if (canvas->window) {
        draw_to_window(*canvas);
    } else {
        canvas->is_last_frame = canvas->frames_begun == canvas->frames_wanted;
        draw_off_screen(*canvas);
    }
    return true;
}

void close_canvas(Canvas* canvas) {
    glDeleteFramebuffers(1, &canvas->framebuffer);
    glDeleteRenderbuffers(2, canvas->renderbuffers);
    require_no_gl_error("after the last frame");
    if (canvas->window) {
        close_window(canvas);
    } else {
        close_headless_context(canvas);
    }
}
