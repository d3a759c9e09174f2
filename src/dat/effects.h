/* Decoded effects: ParticleEmitter, PhysicsScript and PhysicsScriptTable. */
#pragma once

#include "dat/animation.h"

enum dat_emitter_kind {
    DAT_EMIT_BY_TIME = 1,
    DAT_EMIT_BY_DISTANCE = 2,
};

/* A direction, scaled by a random factor between two bounds. */
struct dat_random_vector {
    vec3 direction;
    float min, max;
};

/* The counts and times are as the file has them: their user bounds them. */
struct dat_emitter {
    int32_t emitter_kind;
    int32_t particle_kind; /* 1 to 12 */
    uint32_t gfxobj, hardware_gfxobj;
    double birth_rate; /* seconds or metres between births */
    int32_t max_particles, initial_particles, total_particles;
    double total_seconds, lifespan, lifespan_spread;
    struct dat_random_vector offset, a, b, c;
    float start_scale, final_scale, scale_spread;
    float start_translucency, final_translucency, translucency_spread;
    bool follows_parent;
};

struct dat_script_step {
    double start; /* seconds */
    struct dat_hook hook;
};

struct dat_script {
    uint32_t step_count;
    const struct dat_script_step *steps; /* in the file's order */
};

struct dat_script_choice {
    float intensity;
    uint32_t script;
};

struct dat_script_effect {
    uint32_t effect;
    uint32_t choice_count;
    const struct dat_script_choice *choices;
};

struct dat_script_table {
    uint32_t effect_count;
    const struct dat_script_effect *effects;
};
