/* Boxes and spheres round things, and planes through them. */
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

static inline vec3 box_corner(const struct box *box, int corner)
{
    return (vec3){corner & 1 ? box->high.x : box->low.x, corner & 2 ? box->high.y : box->low.y,
                  corner & 4 ? box->high.z : box->low.z};
}

/* Widens `bounds` to hold a box that is scaled and then put at a frame. */
static inline void bounds_include_placed(struct box *bounds, const struct box *box, vec3 scale,
                                         const struct frame *frame)
{
    for (int i = 0; i < 8; i++)
        box_include(bounds, frame_to_outer(frame, vec3_multiply(box_corner(box, i), scale)));
}

/* Through a polygon's corners, facing its front. False if it has no area. */
static inline bool plane_fit(const vec3 *corners, size_t count, struct plane *plane)
{
    vec3 sum = {0};
    for (size_t i = 2; i < count; i++)
        sum = vec3_add(sum, vec3_cross(vec3_subtract(corners[i - 1], corners[0]),
                                       vec3_subtract(corners[i], corners[0])));
    *plane = (struct plane){0};
    if (!isnormal(vec3_length_squared(sum)))
        return false;

    plane->normal = vec3_normalize(sum);
    float distances = 0;
    for (size_t i = 0; i < count; i++)
        distances += vec3_dot(plane->normal, corners[i]);
    plane->d = -(distances / (float)count);
    return true;
}
