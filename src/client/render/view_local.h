/* What the camera takes in, and the light that it sees by. Points count from one landblock. */
#pragma once

#include "client/render/renderer.h"
#include "dat/land.h"

#define VIEW_NEAR_METRES 0.1f

struct view {
    uint32_t cell; /* the eye's; its landblock is the one that points count from */
    vec3 eye, right, up, forward;
    float spread_x, spread_y; /* tangents of half the field of view */
    float far;                /* metres; it may be drawn in to where the fog closes */
    float focal_pixels;       /* how large a metre looks from a metre away */
};

struct light {
    vec3 to_sun;
    vec3 sun, ambient; /* red, green and blue, where 1 is full */
    float fog_near, fog_far;
    float fog_brightness; /* the sky is all fog */
};

struct view view_from_camera(const struct camera *camera, uint32_t width, uint32_t height);

/* Whether any of the sphere is in sight, and its radius covers at least so many pixels. */
bool view_sees(const struct view *view, struct sphere sphere, float least_pixels);

/* From the view's space to clip space, column by column. */
void view_matrix(const struct view *view, float matrix[16]);

/* The Region's, at noon: a frame's cost must not depend on the game's time of day. */
struct light light_of_day(const struct dat_region *region);
struct light light_underground(void);
vec3 fog_colour(const struct dat_region *region);
