// An OpenGL context that needs no display, from EGL's list of devices.

#include <epoxy/egl.h>

#include "contexts.h"

static std::vector<EGLDeviceEXT> egl_devices() {
    if (!epoxy_has_egl()) return {};
    if (!epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) return {};
    EGLint count = 0;
    if (!eglQueryDevicesEXT(0, nullptr, &count) || count == 0) return {};
    std::vector<EGLDeviceEXT> devices(count);
    if (!eglQueryDevicesEXT(count, devices.data(), &count)) return {};
    return devices;
}

static EGLContext create_context(EGLDisplay display) {
    const EGLint needs[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,    // not the default, a window
                            EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,  // not OpenGL ES
                            EGL_NONE};
    EGLConfig config = nullptr;
    EGLint found = 0;
    if (!eglBindAPI(EGL_OPENGL_API)) return EGL_NO_CONTEXT;
    if (!eglChooseConfig(display, needs, &config, 1, &found) || found == 0) return EGL_NO_CONTEXT;

    // The core profile is EGL's default.
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    return eglCreateContext(display, config, EGL_NO_CONTEXT, version);
}

void open_headless_context(Canvas* canvas) {
    const std::vector<EGLDeviceEXT> devices = egl_devices();
    for (EGLDeviceEXT device : devices) {
        EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
        if (!eglInitialize(display, nullptr, nullptr)) continue;
        EGLContext context = create_context(display);
        if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
            canvas->context = context;
            canvas->display = display;
            return;
        }
        eglTerminate(display);
    }
    fail(
        "no OpenGL 3.3 context: EGL %s.\n"
        "  Mesa draws on the CPU; on Debian and Ubuntu install libegl-mesa0 and libgl1-mesa-dri.",
        devices.empty() ? "lists no device" : "could not make one on any of its devices");
}

// The display stays open. eglTerminate would unload Mesa's driver, and a leak checker would then
// report the driver's own tables with no library's name to suppress them by.
void close_headless_context(Canvas* canvas) {
    eglMakeCurrent(canvas->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(canvas->display, canvas->context);
}
