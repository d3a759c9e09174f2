/* Particle effects, in a theme's colours. */
#pragma once

#include "dat/animation.h"
#include "worldgen/materials_local.h"

enum effect {
    NO_EFFECT,
    EFFECT_FIRE,    /* these two last as long as their object */
    EFFECT_SHIMMER, /* round the rim of a portal */
    EFFECT_SPARKS,  /* these two end within two seconds */
    EFFECT_HALO,
};

/* A hook that starts a new emitter at that point of its object. */
struct dat_hook effect_hook_make(struct theme *theme, enum effect effect, vec3 point);

/* Returns the id of a PhysicsScript of that one hook. */
uint32_t effect_script_make(struct theme *theme, enum effect effect, vec3 point);

/* Returns the id of a PhysicsScriptTable for what a server plays on creatures. */
uint32_t effect_table_make(struct theme *theme);
