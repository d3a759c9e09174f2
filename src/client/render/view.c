#include "client/render/view_local.h"

/* The retail client's camera. */
#define PIVOT_HEIGHT_METRES   1.5f
#define EYE_BEHIND_METRES     2.75f
#define EYE_ABOVE_METRES      0.825f
#define FIELD_OF_VIEW_DEGREES 90.0f

/* Little more than a landblock is loaded in any direction, so the fog closes here. */
#define FOG_FAR_METRES 240.0f
#define NOON           0.5f

static vec3 facing(const struct position *player)
{
    return vec3_from_heading(quat_heading(player->frame.rotation));
}

vec3 renderer_wanted_eye(const struct position *player)
{
    vec3 eye = vec3_add_scaled(player->frame.origin, facing(player), -EYE_BEHIND_METRES);
    eye.z += PIVOT_HEIGHT_METRES + EYE_ABOVE_METRES;
    return eye;
}

struct view view_from_camera(const struct camera *camera, uint32_t width, uint32_t height)
{
    const vec3 up = {0, 0, 1};
    float aspect = (float)width / (float)height;
    float field = FIELD_OF_VIEW_DEGREES / CLAMP(aspect - 0.1f, 1, 3);
    struct view view = {.cell = camera->eye.cell ? camera->eye.cell : camera->player.cell,
                        .eye = camera->eye.frame.origin,
                        .spread_y = tanf(field / 2 * RADIANS_PER_DEGREE),
                        .far = FOG_FAR_METRES};
    view.spread_x = view.spread_y * aspect;
    view.focal_pixels = (float)height / 2 / view.spread_y;

    struct position eye = {view.cell, camera->eye.frame};
    vec3 gaze = vec3_add_scaled(position_offset(&eye, &camera->player), up, PIVOT_HEIGHT_METRES);
    /* A wall can press the eye against the pivot. */
    view.forward =
        vec3_level_length(gaze) > VIEW_NEAR_METRES ? vec3_normalize(gaze) : facing(&camera->player);
    view.right = vec3_normalize(vec3_cross(view.forward, up));
    view.up = vec3_cross(view.right, view.forward);
    return view;
}

static bool within_wedge(float aside, float depth, float spread, float radius)
{
    float outside = fabsf(aside) - depth * spread;
    return outside <= 0 || outside * outside <= radius * radius * (1 + spread * spread);
}

bool view_sees(const struct view *view, struct sphere sphere, float least_pixels)
{
    vec3 offset = vec3_subtract(sphere.centre, view->eye);
    float depth = vec3_dot(offset, view->forward);
    return depth > -sphere.radius && depth - sphere.radius < view->far &&
           sphere.radius * view->focal_pixels >= depth * least_pixels &&
           within_wedge(vec3_dot(offset, view->right), depth, view->spread_x, sphere.radius) &&
           within_wedge(vec3_dot(offset, view->up), depth, view->spread_y, sphere.radius);
}

void view_matrix(const struct view *view, float matrix[16])
{
    float span = view->far - VIEW_NEAR_METRES;
    const vec3 rows[4] = {
        vec3_scale(view->right, 1 / view->spread_x), vec3_scale(view->up, 1 / view->spread_y),
        vec3_scale(view->forward, (view->far + VIEW_NEAR_METRES) / span), view->forward};
    for (int i = 0; i < 4; i++) {
        matrix[i] = rows[i].x;
        matrix[4 + i] = rows[i].y;
        matrix[8 + i] = rows[i].z;
        matrix[12 + i] = -vec3_dot(rows[i], view->eye);
    }
    matrix[14] -= 2 * view->far * VIEW_NEAR_METRES / span;
}

static vec3 colour_of(uint32_t argb, float brightness)
{
    vec3 bytes = {(float)(argb >> 16 & 0xFF), (float)(argb >> 8 & 0xFF), (float)(argb & 0xFF)};
    return vec3_scale(bytes, CLAMP(brightness, 0, 1) / 0xFF);
}

static const struct dat_sky_time *sky_at_noon(const struct dat_region *region)
{
    static const struct dat_sky_time fair = {.sun_brightness = 0.6f,
                                             .sun_heading = 140,
                                             .sun_pitch = 50,
                                             .sun_colour = 0xFFF4E0,
                                             .ambient_brightness = 0.55f,
                                             .ambient_colour = 0xF0F4FF,
                                             .fog_colour = 0xA8C4E4};
    const struct dat_sky_time *sky = region->sky_time_count ? &region->sky_times[0] : &fair;
    for (uint32_t i = 1; i < region->sky_time_count; i++)
        if (fabsf(region->sky_times[i].begin - NOON) < fabsf(sky->begin - NOON))
            sky = &region->sky_times[i];
    return sky;
}

vec3 fog_colour(const struct dat_region *region)
{
    return colour_of(sky_at_noon(region)->fog_colour, 1);
}

struct light light_of_day(const struct dat_region *region)
{
    const struct dat_sky_time *sky = sky_at_noon(region);

    float pitch = sky->sun_pitch * RADIANS_PER_DEGREE;
    struct light light = {.to_sun = vec3_scale(vec3_from_heading(sky->sun_heading), cosf(pitch)),
                          .sun = colour_of(sky->sun_colour, sky->sun_brightness),
                          .ambient = colour_of(sky->ambient_colour, sky->ambient_brightness),
                          .fog_brightness = 1,
                          .fog_far = FOG_FAR_METRES};
    light.to_sun.z = sinf(pitch);
    if (sky->has_fog)
        light.fog_far = CLAMP(sky->fog_far, LAND_CELL_METRES, FOG_FAR_METRES);
    light.fog_near = CLAMP(sky->fog_near, light.fog_far / 4, light.fog_far / 2);
    return light;
}

struct light light_underground(void)
{
    return (struct light){.to_sun = vec3_normalize((vec3){0.5f, -0.3f, 0.8f}),
                          .sun = {0.5f, 0.42f, 0.3f},
                          .ambient = {0.6f, 0.57f, 0.55f},
                          .fog_brightness = 0.045f,
                          .fog_near = 5,
                          .fog_far = 70};
}
