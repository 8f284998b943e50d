// window_intro: open a window with GLFW, draw in a loop, and answer events in callbacks.
//
// The other graphics samples leave this to open_canvas() and next_frame(). The picture is a bar
// that crosses a white ground, made with glClear alone.
// Try: run with --window and resize it. Then make the space bar stop the animation.

#include <GLFW/glfw3.h>

#include "ocia.h"
#include "ocia_files.h"
#include "ocia_gl.h"

static const int WIDTH = 500, HEIGHT = 150, BAR_WIDTH = 40;

static int bar_position(size_t frame, int width) {
    return width > 0 ? int((100 + 2 * frame) % size_t(width)) : 0;  // minimised, it has no width
}

static void draw(size_t frame, int width, int height) {
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);

    // The scissor test confines all drawing, clearing included, to a rectangle.
    glEnable(GL_SCISSOR_TEST);
    glScissor(bar_position(frame, width), 0, BAR_WIDTH, height);
    glClearColor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
}

static void on_error(int, const char* cause) {
    fprintf(stderr, "GLFW: %s\n", cause);
}

static void on_resize(GLFWwindow*, int width, int height) {
    printf("resized to %dx%d\n", width, height);
    glViewport(0, 0, width, height);  // OpenGL does not follow the window by itself
}

static void on_refresh(GLFWwindow*) {
    printf("asked to redraw\n");  // the loop is about to do so anyway
}

static void on_key(GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
    if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS) glfwSetWindowShouldClose(window, GLFW_TRUE);
}

// Returns the number of frames shown. A limit of 0 is none.
static size_t animate_in_window(size_t limit) {
    glfwSetErrorCallback(on_error);
    if (!glfwInit()) fail("cannot open a window. Without --window no display is needed.");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(WIDTH, HEIGHT, "window_intro", nullptr, nullptr);
    if (!window) fail("cannot open a window with OpenGL 3.3");

    // OpenGL calls name no context. They go to the one that is current on their thread.
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);  // a swap waits for the monitor
    glfwSetFramebufferSizeCallback(window, on_resize);
    glfwSetWindowRefreshCallback(window, on_refresh);
    glfwSetKeyCallback(window, on_key);

    size_t frames = 0;
    do {
        int width = 0, height = 0;
        glfwGetFramebufferSize(window, &width, &height);
        draw(frames++, width, height);  // into the back buffer, which nobody sees
        glfwSwapBuffers(window);
        glfwPollEvents();  // the callbacks run inside this call
    } while (!glfwWindowShouldClose(window) && frames != limit);

    glfwDestroyWindow(window);
    glfwTerminate();
    return frames;
}

static Picture draw_on_host(size_t frame) {
    const size_t bar = bar_position(frame, WIDTH);
    Picture picture = blank_picture(WIDTH, HEIGHT);
    for (size_t i = 0; i < picture.rgba.size(); i++) {
        const size_t x = i / 4 % WIDTH, channel = i % 4;
        const bool is_in_bar = x >= bar && x < bar + BAR_WIDTH;
        picture.rgba[i] = is_in_bar && channel < 2 ? 0 : FULL_VALUE;  // blue lacks red and green
    }
    return picture;
}

int main(int argc, char** argv) {
    CanvasOptions options;
    std::string output;
    parse_args(argc, argv,
               {window_option(&options), frames_option(&options),
                text_option("--output", &output, "FILE", "where to save the last frame as a PNG")});
    if (!output.empty()) require_writable(output);

    size_t frames = options.frames > 0 ? options.frames : 1;
    if (options.window) frames = animate_in_window(options.frames);

    // The same drawing works with no window at all. That is how the last frame is checked.
    Canvas canvas = open_canvas("window_intro", WIDTH, HEIGHT, CanvasOptions());
    while (next_frame(&canvas)) draw(frames - 1, WIDTH, HEIGHT);
    const Picture frame = read_frame(WIDTH, HEIGHT);
    close_canvas(&canvas);
    printf("frame %zu: the bar is at x = %d\n", frames - 1, bar_position(frames - 1, WIDTH));

    const bool passed = same_picture(frame, draw_on_host(frames - 1));
    if (passed && !output.empty()) write_png(output, frame);
    return report(passed);
}
