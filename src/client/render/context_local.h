/* An OpenGL 4.3 core context without a window. configure chooses OSMesa or EGL to make it. */
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>

#include "base/error.h"

struct gl_context;

/* The new context is current. It has no frame to draw into. NULL if Mesa cannot make one. */
struct gl_context *gl_context_create(struct error *error);

/* Takes every object that is still in it. NULL is allowed. */
void gl_context_destroy(struct gl_context *context);

/* Makes it the one that GL calls go to. Cheap if it already is. */
void gl_context_use(struct gl_context *context);
