/* Contexts from OSMesa. */
#include "client/render/context_local.h"

#include <GL/osmesa.h>

#include "base/heap.h"

struct gl_context {
    OSMesaContext mesa;
    /* OSMesa insists on a window, and copies it out at every switch. Frames go elsewhere. */
    uint32_t window_pixel;
};

static bool make_current(struct gl_context *context)
{
    return OSMesaMakeCurrent(context->mesa, &context->window_pixel, GL_UNSIGNED_BYTE, 1, 1);
}

struct gl_context *gl_context_create(struct error *error)
{
    static const int attributes[][2] = {
        {OSMESA_FORMAT, OSMESA_RGBA},
        {OSMESA_PROFILE, OSMESA_CORE_PROFILE},
        {OSMESA_CONTEXT_MAJOR_VERSION, 4},
        {OSMESA_CONTEXT_MINOR_VERSION, 3},
        {0, 0},
    };
    struct gl_context *context = HEAP_NEW(NULL, struct gl_context);
    context->mesa = OSMesaCreateContextAttribs(&attributes[0][0], NULL);
    if (context->mesa && make_current(context))
        return context;
    gl_context_destroy(context);
    error_set(error, EXIT_RUN_FAILED,
              "OSMesa cannot make an OpenGL 4.3 core context; it needs Mesa's llvmpipe driver "
              "(unset GALLIUM_DRIVER) and 6 MB a client, or run with --set render.enabled=false");
    return NULL;
}

void gl_context_destroy(struct gl_context *context)
{
    if (context && context->mesa) {
        if (OSMesaGetCurrentContext() == context->mesa)
            OSMesaMakeCurrent(NULL, NULL, GL_UNSIGNED_BYTE, 0, 0);
        OSMesaDestroyContext(context->mesa);
    }
    heap_free(context);
}

void gl_context_use(struct gl_context *context)
{
    if (OSMesaGetCurrentContext() != context->mesa)
        make_current(context);
}
