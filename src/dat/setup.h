/* A decoded Setup: how GfxObjs make up one object. */
#pragma once

#include "dat/animation.h"

enum dat_setup_flag {
    DAT_SETUP_HAS_PARENTS = 1,
    DAT_SETUP_HAS_SCALES = 2,
    DAT_SETUP_FREE_HEADING = 4,
    DAT_SETUP_HAS_PHYSICS_BSP = 8,
};

enum {
    DAT_PLACEMENT_DEFAULT = 0,
    DAT_PLACEMENT_RESTING = 101,
};

/* Where a held object goes. */
struct dat_location {
    uint32_t key;
    uint32_t part; /* not checked; DAT_WHOLE_OBJECT for the object's own frame */
    struct frame frame;
};

struct dat_placement {
    uint32_t key;
    struct dat_pose pose;
};

struct dat_cylinder {
    vec3 base;
    float radius, height;
};

struct dat_light {
    uint32_t key;
    struct frame frame;
    uint32_t colour;
    float intensity, falloff, cone_angle;
};

struct dat_setup {
    uint32_t flags;
    uint32_t part_count, holding_count, connection_count, placement_count;
    uint32_t cylinder_count, sphere_count, light_count;
    const uint32_t *parts;   /* GfxObjs */
    const uint32_t *parents; /* or NULL */
    const vec3 *scales;      /* or NULL */
    const struct dat_location *holding, *connections;
    const struct dat_placement *placements;
    const struct dat_cylinder *cylinders;
    const struct sphere *spheres;
    const struct dat_light *lights;
    float height, radius, step_up, step_down;
    struct sphere sorting_sphere, selection_sphere;
    uint32_t default_animation, default_script, default_motion_table; /* 0: none */
    uint32_t default_sound_table, default_script_table;
};
