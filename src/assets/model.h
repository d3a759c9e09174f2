/* What an object is made of, for collision and posing. Drawing data is apart, in assets/mesh.h. */
#pragma once

#include "assets/motion.h"
#include "dat/setup.h"

/* A GfxObj. */
struct shape {
    uint32_t id;
    struct box bounds;    /* of its vertices */
    struct sphere sphere; /* its physics BSP's, or else round those bounds */
    bool has_physics_bsp;
    const struct collision_mesh *collision; /* never NULL */
};

struct model_part {
    const struct shape *shape; /* never NULL: a missing GfxObj is an empty shape with id 0 */
    vec3 scale;
};

/* A Setup, or a bare GfxObj as a Setup of one part. */
struct model {
    uint32_t id;
    uint32_t part_count; /* at least 1 */
    const struct model_part *parts;
    const struct frame *resting;   /* each part's frame in the resting placement */
    const struct dat_setup *setup; /* spheres, cylinders, heights and defaults */
    bool has_physics_bsp;          /* some part has one, whatever the Setup's flag says */
    struct sphere bounds;          /* round every part at rest, unscaled */
    struct clip default_clip;      /* the whole of its default animation, which may be NULL */
    const struct collision_shape *collision;
};

const struct model *model_acquire(struct assets *assets, uint32_t setup_or_gfxobj);

/* Each part's frame in that placement, else in the default one, else at rest. Never NULL. */
const struct frame *model_placement(const struct model *model, uint32_t placement);

/* NULL if the model cannot hold anything there. */
const struct dat_location *model_holding_location(const struct model *model, uint32_t location);
