/* A body: one of the server's objects, as physics sees it. */
#pragma once

#include "client/animation/steering.h"
#include "client/physics/correction_local.h"
#include "client/physics/physics.h"
#include "client/physics/transition_local.h"

#define MAX_VELOCITY 50.0f /* m/s */

enum {
    BODY_OPEN_TOUCHES = 4 /* beyond these, the oldest is forgotten and can be reported again */
};

/* Which bodies the clock looks at. */
enum workset {
    WORKSET_AWAKE,   /* remote bodies that are stepped in each pass */
    WORKSET_DISTANT, /* those that would be, if they were within 96 m */
    WORKSET_COUNT,
    WORKSET_PLAYER,  /* the local player, who keeps a pace of its own */
    WORKSET_RESTING, /* a step would change nothing, so it is in no list until it is woken */
    WORKSET_NONE,    /* it is frozen, or has no cell */
};

struct touch {
    struct object_id other;
    double until;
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
};

struct body {
    struct obstacle obstacle;   /* its shape, scale and committed frame */
    uint32_t cell;              /* where it is or waits; 0 for nowhere */
    struct loaded_block *block; /* NULL unless it is resident */
    uint32_t state, description;
    bool creature, moves_quietly;

    bool on_walkable, sliding;
    uint8_t stalls;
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
    uint8_t touch_count;

    enum workset workset;
    uint32_t slot; /* in that workset */
    double clock;  /* up to which it has been simulated */
    struct object_id id;
    struct animator *animator;
    struct leash leash;
    double sticky_until; /* 0: it does not stick */
    struct {
        float target, rate; /* a rate of 0: its scale is steady */
    } growth;
    struct interpolation interpolation;
    struct orders *orders; /* NULL until the first */

    uint32_t epoch; /* rises when it teleports or leaves the world, which ends all tracking of it */
    uint32_t location;
    struct body *parent, *first_child, *next_sibling;
    struct touch touches[BODY_OPEN_TOUCHES];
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
