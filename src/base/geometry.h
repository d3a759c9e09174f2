/*
 * Vectors, rotations and simple shapes, in metres. x is east, y north and z up. A body faces its
 * own +y, and a heading is in degrees clockwise from north.
 */
#pragma once

#include <math.h>

#include "base/common.h"

#define RADIANS_PER_DEGREE 0.017453292519943295f

typedef struct {
    float x, y, z;
} vec3;

typedef struct {
    float w, x, y, z;
} quat;

struct frame {
    vec3 origin;
    quat rotation;
};

struct sphere {
    vec3 centre;
    float radius;
};

/* The signed distance of a point p is normal·p + d. */
struct plane {
    vec3 normal;
    float d;
};

struct box {
    vec3 low, high;
};

#define QUAT_IDENTITY  ((quat){1, 0, 0, 0})
#define FRAME_IDENTITY ((struct frame){{0, 0, 0}, {1, 0, 0, 0}})
#define BOX_EMPTY      ((struct box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

/* What is not a number counts as 0. */
static inline float unit_clamp(float value)
{
    return value > 0 ? MIN(value, 1) : 0;
}

static inline bool vec3_is_zero(vec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline vec3 vec3_add(vec3 a, vec3 b)
{
    return (vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3 vec3_subtract(vec3 a, vec3 b)
{
    return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3 vec3_scale(vec3 v, float factor)
{
    return (vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline vec3 vec3_multiply(vec3 a, vec3 b)
{
    return (vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline vec3 vec3_add_scaled(vec3 a, vec3 b, float factor)
{
    return vec3_add(a, vec3_scale(b, factor));
}

static inline float vec3_dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 vec3_cross(vec3 a, vec3 b)
{
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length_squared(vec3 v)
{
    return vec3_dot(v, v);
}

static inline float vec3_length(vec3 v)
{
    return sqrtf(vec3_dot(v, v));
}

/* These two are as seen from above. */
static inline float vec3_level_dot(vec3 a, vec3 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float vec3_level_length(vec3 v)
{
    return sqrtf(vec3_level_dot(v, v));
}

/* The zero vector stays zero. */
static inline vec3 vec3_normalize(vec3 v)
{
    float length = vec3_length(v);
    return length > 0 ? (vec3){v.x / length, v.y / length, v.z / length} : v;
}

/* In [0, 360). */
static inline float vec3_heading(vec3 v)
{
    return fmodf(atan2f(v.x, v.y) / RADIANS_PER_DEGREE + 360, 360);
}

static inline vec3 vec3_from_heading(float heading)
{
    return (vec3){sinf(heading * RADIANS_PER_DEGREE), cosf(heading * RADIANS_PER_DEGREE), 0};
}

/* The shorter turn, in [-180, 180]; positive is to the right. */
static inline float heading_difference(float from, float to)
{
    return remainderf(to - from, 360);
}

/* Turns by b, then by a. */
static inline quat quat_multiply(quat a, quat b)
{
    return (quat){a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
                  a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                  a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                  a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

static inline quat quat_inverse(quat q)
{
    return (quat){q.w, -q.x, -q.y, -q.z};
}

/* What is no rotation at all becomes the identity. */
static inline quat quat_normalize(quat q)
{
    float length = sqrtf(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z);
    if (!(length > 0 && isfinite(length)))
        return QUAT_IDENTITY;
    return (quat){q.w / length, q.x / length, q.y / length, q.z / length};
}

static inline vec3 quat_rotate(quat q, vec3 v)
{
    vec3 axis = {q.x, q.y, q.z};
    vec3 twice = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add_scaled(v, twice, q.w), vec3_cross(axis, twice));
}

/* About the vector's direction, by its length in radians. */
static inline quat quat_from_spin(vec3 spin)
{
    float angle = vec3_length(spin);
    if (angle == 0)
        return QUAT_IDENTITY;
    vec3 axis = vec3_scale(spin, sinf(angle / 2) / angle);
    return (quat){cosf(angle / 2), axis.x, axis.y, axis.z};
}

static inline quat quat_from_heading(float heading)
{
    float half = -heading * RADIANS_PER_DEGREE / 2;
    return (quat){cosf(half), 0, 0, sinf(half)};
}

static inline float quat_heading(quat q)
{
    return vec3_heading(quat_rotate(q, (vec3){0, 1, 0}));
}

static inline vec3 frame_to_outer(const struct frame *frame, vec3 local)
{
    return vec3_add(frame->origin, quat_rotate(frame->rotation, local));
}

/* `inner` is given in the space of `outer`. */
static inline struct frame frame_compose(const struct frame *outer, const struct frame *inner)
{
    return (struct frame){frame_to_outer(outer, inner->origin),
                          quat_multiply(outer->rotation, inner->rotation)};
}

static inline float plane_distance(const struct plane *plane, vec3 point)
{
    return vec3_dot(plane->normal, point) + plane->d;
}

static inline void box_include(struct box *box, vec3 p)
{
    box->low = (vec3){MIN(box->low.x, p.x), MIN(box->low.y, p.y), MIN(box->low.z, p.z)};
    box->high = (vec3){MAX(box->high.x, p.x), MAX(box->high.y, p.y), MAX(box->high.z, p.z)};
}
