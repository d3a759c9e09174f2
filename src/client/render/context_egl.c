/* Contexts from EGL, for a Mesa without OSMesa: on its software device, and with no surface. */
#include "client/render/context_local.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <string.h>

#include "base/heap.h"

enum {
    MOST_DEVICES = 64
};

struct gl_context {
    EGLDisplay display;
    EGLContext egl;
};

/*
 * Never a graphics card, so that a client costs the same on every machine. EGL gives all who ask
 * the same display, which therefore lasts as long as the process.
 */
static EGLDisplay software_display(void)
{
    PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_string || !query_devices(MOST_DEVICES, devices, &count))
        return EGL_NO_DISPLAY;
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = query_string(devices[i], EGL_EXTENSIONS);
        if (extensions && strstr(extensions, "EGL_MESA_device_software"))
            return eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
    }
    return EGL_NO_DISPLAY;
}

static bool make_current(struct gl_context *context)
{
    return eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->egl);
}

struct gl_context *gl_context_create(struct error *error)
{
    static const EGLint attributes[][2] = {
        {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
        {EGL_CONTEXT_MAJOR_VERSION, 4},
        {EGL_CONTEXT_MINOR_VERSION, 3},
        {EGL_NONE, EGL_NONE},
    };
    struct gl_context *context = HEAP_NEW(NULL, struct gl_context);
    context->display = software_display();
    if (eglInitialize(context->display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API))
        context->egl = eglCreateContext(context->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                        &attributes[0][0]);
    if (context->egl && make_current(context))
        return context;
    gl_context_destroy(context);
    error_set(error, EXIT_RUN_FAILED,
              "EGL cannot make an OpenGL 4.3 core context; it needs Mesa's llvmpipe driver "
              "(Debian packages libegl-mesa0 and libgl1-mesa-dri; unset GALLIUM_DRIVER) and 6 MB "
              "a client, or run with --set render.enabled=false");
    return NULL;
}

void gl_context_destroy(struct gl_context *context)
{
    if (context && context->egl) {
        if (eglGetCurrentContext() == context->egl)
            eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(context->display, context->egl);
    }
    heap_free(context);
}

void gl_context_use(struct gl_context *context)
{
    if (eglGetCurrentContext() != context->egl)
        make_current(context);
}
