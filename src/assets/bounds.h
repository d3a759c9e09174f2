/* Boxes and spheres round things. */
#pragma once

#include "dat/geometry.h"

/* Without vertices, the point at the origin. */
static inline struct box bounds_of_geometry(const struct dat_geometry *geometry)
{
    struct box bounds = geometry->vertex_count > 0 ? BOX_EMPTY : (struct box){0};
    for (uint32_t i = 0; i < geometry->vertex_count; i++)
        box_include(&bounds, geometry->vertices[i].position);
    return bounds;
}

static inline struct sphere bounds_sphere(const struct box *box)
{
    vec3 half = vec3_scale(vec3_subtract(box->high, box->low), 0.5f);
    return (struct sphere){vec3_add(box->low, half), vec3_length(half)};
}

/* Widens `bounds` to hold a box that is scaled and then put at a frame. */
static inline void bounds_include_placed(struct box *bounds, const struct box *box, vec3 scale,
                                         const struct frame *frame)
{
    for (int i = 0; i < 8; i++) {
        vec3 corner = {i & 1 ? box->high.x : box->low.x, i & 2 ? box->high.y : box->low.y,
                       i & 4 ? box->high.z : box->low.z};
        box_include(bounds, frame_to_outer(frame, vec3_multiply(corner, scale)));
    }
}
