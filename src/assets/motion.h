/* Animations, and motion tables indexed for lookup. */
#pragma once

#include "assets/cache.h"
#include "dat/animation.h"

/* A run of an animation's frames. Both ends are frames of it, and first <= last. */
struct clip {
    const struct dat_animation *animation; /* an asset, with at least one frame */
    int32_t first_frame, last_frame;
    float rate; /* frames a second; negative plays backward */
};

/* A cycle, modifier or link. A clip whose animation is missing has been left out. */
struct motion_data {
    uint8_t bits; /* enum dat_motion_bit */
    bool has_velocity, has_spin;
    uint32_t clip_count;
    const struct clip *clips;
    vec3 velocity, spin;
};

struct motion_table;

const struct dat_animation *animation_acquire(struct assets *assets, uint32_t id);
const struct motion_table *motion_table_acquire(struct assets *assets, uint32_t id);

uint32_t motion_table_default_style(const struct motion_table *table);

/* 0 if the table lacks that style. */
uint32_t motion_table_default_motion(const struct motion_table *table, uint32_t style);

/* Exact lookups, NULL if absent. The caller makes the fallbacks, with a style or motion of 0. */
const struct motion_data *motion_table_cycle(const struct motion_table *table, uint32_t style,
                                             uint32_t motion);
const struct motion_data *motion_table_modifier(const struct motion_table *table, uint32_t style,
                                                uint32_t motion);
const struct motion_data *motion_table_link(const struct motion_table *table, uint32_t style,
                                            uint32_t from_motion, uint32_t to_command);
