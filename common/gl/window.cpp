// A window from GLFW. The sample window_intro goes through the same calls one by one.

#include <GLFW/glfw3.h>
#include <epoxy/egl.h>
#include <epoxy/glx.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "contexts.h"

[[noreturn]] static void fail_to_open() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    fail("cannot open a window: %s\n  Without --window no display is needed.",
         cause ? cause : "GLFW gives no reason");
}

static void close_on_escape(GLFWwindow* window, int key, int, int action, int) {
    if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS) glfwSetWindowShouldClose(window, GLFW_TRUE);
}

void open_window(Canvas* canvas, const char* title) {
    if (!glfwInit()) fail_to_open();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    canvas->window =
        glfwCreateWindow(int(canvas->width), int(canvas->height), title, nullptr, nullptr);
    if (!canvas->window) fail_to_open();
    glfwSetKeyCallback(canvas->window, close_on_escape);
    glfwMakeContextCurrent(canvas->window);
    glfwSwapInterval(1);

    // GLFW takes the context from GLX under X11, and from EGL under Wayland.
    canvas->uses_glx = !epoxy_has_egl() || eglGetCurrentContext() == EGL_NO_CONTEXT;
    if (canvas->uses_glx) {
        canvas->context = glXGetCurrentContext();
        canvas->display = glXGetCurrentDisplay();
    } else {
        canvas->context = eglGetCurrentContext();
        canvas->display = eglGetCurrentDisplay();
    }
}

bool show_in_window(Canvas* canvas) {
    glfwSwapBuffers(canvas->window);

    // The samples move by the frame, so a fast monitor, or none, must not hurry them.
    const double spare_ms = canvas->frame_began_ms + 1000.0 / 60 - now_ms();
    std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(spare_ms));

    glfwPollEvents();
    return !glfwWindowShouldClose(canvas->window);
}

void draw_to_window(const Canvas& canvas) {
    int window_width = 0, window_height = 0;
    glfwGetFramebufferSize(canvas.window, &window_width, &window_height);
    const double scale =
        std::min(window_width / double(canvas.width), window_height / double(canvas.height));
    const int width = int(scale * double(canvas.width));
    const int height = int(scale * double(canvas.height));
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport((window_width - width) / 2, (window_height - height) / 2, width, height);
}

void close_window(Canvas* canvas) {
    glfwDestroyWindow(canvas->window);
    glfwTerminate();
}
