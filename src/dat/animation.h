/* Decoded motion: hooks, Animation and MotionTable. */
#pragma once

#include "base/geometry.h"

enum hook_type {
    HOOK_NOTHING = 0,
    HOOK_SOUND = 1,
    HOOK_SOUND_TABLE = 2,
    HOOK_ATTACK = 3,
    HOOK_DONE = 4,
    HOOK_REPLACE_PART = 5,
    HOOK_ETHEREAL = 6,
    HOOK_PART_TRANSPARENCY = 7,
    HOOK_LUMINOSITY = 8,
    HOOK_PART_LUMINOSITY = 9,
    HOOK_DIFFUSE = 10,
    HOOK_PART_DIFFUSE = 11,
    HOOK_SCALE = 12,
    HOOK_CREATE_PARTICLE = 13,
    HOOK_DESTROY_PARTICLE = 14,
    HOOK_STOP_PARTICLE = 15,
    HOOK_NO_DRAW = 16,
    HOOK_DEFAULT_SCRIPT = 17,
    HOOK_PART_DEFAULT_SCRIPT = 18,
    HOOK_CALL_SCRIPT = 19,
    HOOK_TRANSPARENCY = 20,
    HOOK_TWEAKED_SOUND = 21,
    HOOK_SET_SPIN = 22,
    HOOK_TEXTURE_VELOCITY = 23,
    HOOK_PART_TEXTURE_VELOCITY = 24,
    HOOK_SET_LIGHTS = 25,
    HOOK_CREATE_BLOCKING_PARTICLE = 26,
};

#define DAT_WHOLE_OBJECT 0xFFFFFFFFU

struct dat_hook {
    enum hook_type type;
    int32_t direction; /* 0 both ways, 1 forward, -1 backward */
    uint32_t part;     /* not checked; DAT_WHOLE_OBJECT if the hook names none */
    uint32_t id;       /* the sound, GfxObj, emitter or script */
    uint32_t instance; /* names a particle emitter, for stopping it */
    union {
        bool on;             /* ethereal, no-draw, lights */
        float pause;         /* call script: at most this many seconds */
        vec3 velocity;       /* spin; a texture's u and v are x and y */
        struct frame offset; /* create particle */
        struct {
            float start, end, seconds; /* scale has no start */
        } fade;
        struct {
            float left_x, left_y, right_x, right_y, radius, height;
        } attack;
        struct {
            float priority, probability, volume;
        } sound;
    };
};

/* One frame of an animation, or one placement of a Setup. */
struct dat_pose {
    const struct frame *parts; /* each relative to the object */
    uint32_t hook_count;
    const struct dat_hook *hooks;
};

struct dat_animation {
    uint32_t part_count, frame_count;
    const struct frame *root_steps; /* the movement during each frame, or NULL */
    const struct dat_pose *frames;
    uint32_t hook_count; /* of all frames together */
};

struct dat_clip {
    uint32_t animation;
    int32_t first_frame, last_frame; /* not checked; -1 is the animation's last */
    float rate;                      /* frames a second; negative plays backward */
};

enum dat_motion_bit {
    DAT_MOTION_REFUSES_MODIFIERS = 1,
    DAT_MOTION_ONLY_FROM_DEFAULT = 2,
};

enum dat_motion_flag {
    DAT_MOTION_HAS_VELOCITY = 1,
    DAT_MOTION_HAS_SPIN = 2,
};

struct dat_motion {
    uint32_t key;     /* style << 16 | motion & 0xFFFFFF; of a link, the state being left */
    uint32_t command; /* links only: the whole command that follows */
    uint8_t bits;
    uint8_t clip_count;
    bool has_velocity, has_spin;
    const struct dat_clip *clips;
    vec3 velocity, spin; /* zero if absent */
};

struct dat_style_default {
    uint32_t style, motion;
};

/* All in the file's order. */
struct dat_motion_table {
    uint32_t default_style;
    uint32_t style_count, cycle_count, modifier_count, link_count;
    const struct dat_style_default *styles;
    const struct dat_motion *cycles, *modifiers, *links;
};
