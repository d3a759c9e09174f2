/* What a context needs in order to draw at all: the program, the vertex layout and the frame. */
#pragma once

#include "client/render/draw_list_local.h"
#include "client/render/view_local.h"

struct pipeline_options {
    uint32_t width, height;
    uint32_t tile_side; /* of the atlas that it will draw from */
    vec3 fog;           /* at full brightness */
};

/* Its GL objects end with the context. */
struct pipeline {
    uint32_t width, height;
    vec3 fog;
    GLuint instances; /* a buffer, filled anew for each frame */
};

struct frame_cost {
    int64_t triangles, draws;
};

/* In the current context, where it stays bound. False if Mesa refuses it. */
bool pipeline_init(struct pipeline *pipeline, const struct pipeline_options *options,
                   struct error *error);

struct frame_objects {
    GLuint frame, buffers[2];
};

/* Makes a frame in the current context, which is drawn into from then on. */
struct frame_objects pipeline_use_new_frame(uint32_t width, uint32_t height);

/* Draws a sorted list, and waits until that is done. */
struct frame_cost pipeline_draw(const struct pipeline *pipeline, const struct mesh_cache *meshes,
                                const struct draw_list *list, const struct view *view,
                                const struct light *light);

/* Appends the frame as a PNG file. */
bool pipeline_write_png(const struct pipeline *pipeline, struct writer *png, struct error *error);
