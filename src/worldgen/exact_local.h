/*
 * Angles in degrees, without libm: its sines differ in the last bit from one version to the next,
 * and the world's bytes must not. Square roots are the same everywhere.
 */
#pragma once

#include "base/geometry.h"

#define AXIS_X ((vec3){1, 0, 0})
#define AXIS_Y ((vec3){0, 1, 0})
#define AXIS_Z ((vec3){0, 0, 1})

static inline float exact_sine(float degrees)
{
    double folded = degrees - 360 * floor((degrees + 90.0) / 360);
    double x = (folded > 90 ? 180 - folded : folded) * (3.14159265358979323846 / 180);
    double series = 1;
    for (int n = 14; n > 0; n -= 2)
        series = 1 - series * x * x / (n * (n + 1));
    return (float)(x * series);
}

static inline float exact_cosine(float degrees)
{
    return exact_sine(degrees + 90);
}

static inline vec3 exact_direction(float heading)
{
    return (vec3){exact_sine(heading), exact_cosine(heading), 0};
}

static inline quat exact_rotation(vec3 axis, float degrees)
{
    vec3 part = vec3_scale(axis, exact_sine(degrees / 2));
    return (quat){exact_cosine(degrees / 2), part.x, part.y, part.z};
}

static inline quat exact_heading(float heading)
{
    return exact_rotation(AXIS_Z, -heading);
}

/* About x, then y, then z. */
static inline quat exact_angles(vec3 degrees)
{
    quat tipped =
        quat_multiply(exact_rotation(AXIS_Y, degrees.y), exact_rotation(AXIS_X, degrees.x));
    return quat_multiply(exact_rotation(AXIS_Z, degrees.z), tipped);
}
