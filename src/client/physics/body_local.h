/* A body: one of the server's objects, as physics sees it. */
#pragma once

#include "client/animation/animator.h"
#include "client/animation/steering.h"
#include "client/physics/correction_local.h"
#include "client/physics/physics.h"
#include "client/physics/transition_local.h"

#define MAX_VELOCITY 50.0f /* m/s */

/* Which bodies the clock looks at. */
enum __attribute__((packed)) workset {
    WORKSET_AWAKE,   /* remote bodies that are stepped in each pass */
    WORKSET_DISTANT, /* those that would be, if they were within 96 m */
    WORKSET_COUNT,
    WORKSET_PLAYER,  /* the local player, who keeps a pace of its own */
    WORKSET_RESTING, /* a step would change nothing, so it is in no list until it is woken */
    WORKSET_NONE,    /* it is frozen, or has no cell */
};

/* The object that a move-to heads for, or that the body sticks to. */
struct tracking {
    struct object_id id;
    uint32_t epoch;
    double next_look;
    struct steering_body seen;
};

/* Most bodies are never given any, so these are apart. */
struct orders {
    struct steering steering;
    struct tracking tracking;
    double sticky_until; /* 0: it does not stick */
};

/* A client can hold a thousand, so the fields are in an order that needs no padding. */
struct body {
    struct obstacle obstacle;   /* its shape, scale and committed frame */
    struct loaded_block *block; /* NULL unless it is resident */
    uint32_t cell;              /* where it is or waits; 0 for nowhere */
    uint32_t state, description;
    bool creature, moves_quietly;

    bool on_walkable, sliding;
    struct contact contact; /* the plane counts from the body's landblock */
    vec3 sliding_normal;
    vec3 velocity, spin, observed_velocity;
    float friction, elasticity;

    uint32_t first_shadow;
    bool shadows_partial; /* it reaches a landblock that is not loaded */
    bool hitting_world;
    bool turning_solid; /* it stays ethereal until nothing overlaps it */
    bool falling;       /* as far as the animator has been told */
    bool move_queued;   /* a PHYSICS_MOVED event waits */
    uint8_t stalls;
    uint8_t touch_count; /* of the engine's open touches, how many are its own */

    enum workset workset;
    uint32_t slot; /* in that workset */
    struct leash leash;
    struct {
        float target, rate; /* a rate of 0: its scale is steady */
    } growth;
    struct object_id id;
    uint32_t epoch; /* rises when it teleports or leaves the world, which ends all tracking of it */
    double clock;   /* up to which it has been simulated */
    struct interpolation interpolation;
    struct orders *orders; /* NULL until the first */
    struct animator animator;

    uint32_t location;
    struct body *parent, *first_child, *next_sibling;
    const struct frame *posed; /* the part frames that `meshes` were placed by */
    struct placed_mesh meshes[];
};

static inline struct position body_position(const struct body *body)
{
    return (struct position){body->cell, body->obstacle.frame};
}

static inline bool body_is_steered(const struct body *body)
{
    return body->orders && body->orders->steering.phase != STEERING_IDLE;
}

static inline bool body_is_sticking(const struct body *body)
{
    return body->orders && body->orders->sticky_until != 0;
}

static inline void body_unstick(struct body *body)
{
    if (body->orders)
        body->orders->sticky_until = 0;
}

static inline const struct dat_setup *body_setup(const struct body *body)
{
    return body->obstacle.shape->model->setup;
}

static inline struct steering_body body_cylinder(const struct body *body)
{
    const struct dat_setup *setup = body_setup(body);
    float scale = body->obstacle.scale;
    return (struct steering_body){body_position(body), setup->radius * scale,
                                  setup->height * scale};
}
