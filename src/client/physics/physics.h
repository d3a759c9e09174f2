/*
 * One client's simulation of the world: its loaded landblocks, its bodies, and their clocks.
 *
 * The engine never calls out. What happened waits in a queue for physics_next_event, and a handler
 * may call anything here. A call that names an unknown body, or an old generation, does nothing.
 * Any call that takes `now` can give the engine work, so ask physics_due afterwards.
 */
#pragma once

#include "game/motion.h"
#include "game/object.h"
#include "metrics/ledger.h"

struct ability;
struct animator;
struct dat_hook;
struct landblock;
struct model;
struct motion_table;
struct physics;

/* The engine belongs to the thread that makes it. */
struct physics *physics_create(struct ledger *ledger);
void physics_destroy(struct physics *physics); /* NULL is allowed */

/* Drops every body, landblock and event. Receipts from before it are stale. */
void physics_reset(struct physics *physics);

/* ---- Landblocks ---- */

/* Stands for one offer. It is stale once withdrawn, or once the landblock is offered again. */
struct landblock_receipt {
    uint16_t landblock;
    uint32_t generation; /* never 0 */
};

/* Bodies that were waiting for its cells enter them. It must outlive its receipt. */
struct landblock_receipt physics_offer_landblock(struct physics *physics,
                                                 const struct landblock *landblock, double now);

/* Keeps only the terrain, until the next offer. False, and nothing changed, if it is stale. */
bool physics_demote_landblock(struct physics *physics, struct landblock_receipt receipt,
                              double now);

/* Its bodies stop being resident. False, and nothing changed, if it is stale. */
bool physics_withdraw_landblock(struct physics *physics, struct landblock_receipt receipt,
                                double now);

/* ---- Bodies, and what the server says of them. No value needs to be sane. ---- */

#define PHYSICS_DEFAULT_FRICTION   0.95f
#define PHYSICS_DEFAULT_ELASTICITY 0.05f

struct body_description {
    struct object_id id;
    const struct model *model;               /* must outlive the body, as must the table */
    const struct motion_table *motion_table; /* or NULL */
    float scale;                             /* 0 stands for 1 */
    uint32_t state;                          /* enum physics_state */
    uint32_t description;                    /* enum description_flag */
    bool creature;                           /* its item type has ITEM_CREATURE */
    bool local;                              /* the client's own player */
    bool moves_quietly;                      /* it raises no PHYSICS_MOVED or PHYSICS_CELL */
    struct position position;                /* cell 0: not in the world */
    vec3 velocity, spin;
    float friction, elasticity;      /* give the defaults above if the server gave none */
    uint32_t placement;              /* the pose to hold when no animation plays */
    const struct movement *movement; /* or NULL */
};

/* Replaces any body that has the same GUID. */
void physics_add_body(struct physics *physics, const struct body_description *description,
                      double now);

/* Its children are left out of the world, with no parent. */
void physics_remove_body(struct physics *physics, struct object_id id);

void physics_set_state(struct physics *physics, struct object_id id, uint32_t state, double now);
void physics_set_vector(struct physics *physics, struct object_id id, vec3 velocity, vec3 spin,
                        double now);
void physics_set_movement(struct physics *physics, struct object_id id,
                          const struct movement *movement, double now);

/* A script's hook that scales the body, spins it or makes it ethereal. Others do nothing. */
void physics_run_hook(struct physics *physics, struct object_id id, const struct dat_hook *hook,
                      double now);

/* An update whose stamps were accepted. It takes a child from its parent. */
struct server_position {
    struct position position;
    bool teleported, forced; /* the teleport or the force-position stamp advanced */
    bool contact;
    uint32_t placement;
};

void physics_set_position(struct physics *physics, struct object_id id,
                          const struct server_position *update, double now);

/* The child leaves the world and goes wherever its parent goes. False if either is unknown, or if
 * the parent is itself held. */
bool physics_set_parent(struct physics *physics, struct object_id child, struct object_id parent,
                        uint32_t location, uint32_t placement, double now);

/* As when it is picked up. It keeps its body, and a position update brings it back. */
void physics_leave_world(struct physics *physics, struct object_id id);

/* What was last committed. A child has its parent's position and residence. */
struct body_snapshot {
    struct object_id id;
    struct position position; /* where it waits, if it is not resident; cell 0 if nowhere */
    vec3 velocity;            /* as observed over its last step */
    uint32_t state;
    float scale, radius, height;
    bool resident; /* its cell is loaded */
    bool contact, on_walkable;
    struct object_id parent;         /* GUID 0: none */
    uint32_t location;               /* which of the parent's holding locations */
    const struct animator *animator; /* for animator_pose; valid until the body is removed */
};

/* Asks the cache for a body, ahead of news of it. */
void physics_prefetch(const struct physics *physics, uint32_t guid);

/* False if there is no such body. */
bool physics_snapshot(const struct physics *physics, struct object_id id,
                      struct body_snapshot *snapshot);

/* Each body in turn, from a cursor of 0, then false. None may be added or removed meanwhile. */
bool physics_next_snapshot(const struct physics *physics, size_t *cursor,
                           struct body_snapshot *snapshot);

/* ---- The local player. Without one these do nothing, or return false. ---- */

/* The raw motion state. It cancels a server-ordered move. */
void physics_set_keys(struct physics *physics, const struct motion_state *keys, double now);
void physics_set_heading(struct physics *physics, float heading, double now);
void physics_set_ability(struct physics *physics, const struct ability *ability, double now);

/* `power` is from 0 to 1, and `velocity` is in the body's own space. False if it cannot jump. */
bool physics_jump(struct physics *physics, float power, double now, vec3 *velocity);

struct player_status {
    struct position position;
    vec3 velocity; /* as observed over its last step */
    struct plane contact_plane;
    const vec3 *footing;  /* the corners of the polygon that it stands on, until the next update */
    size_t footing_count; /* 0 on terrain, on a round obstacle and in the air */
    bool resident, contact, on_walkable;
    bool moving_to; /* a server-ordered move or turn is running */
};

bool physics_player_status(const struct physics *physics, struct player_status *status);

/* ---- Time ---- */

#define PHYSICS_SHORTEST_STEP (1.0 / 30)
#define PHYSICS_LONGEST_STEP  0.2

/* How often bodies other than the player are stepped: at first the shortest step. */
void physics_set_remote_step(struct physics *physics, double seconds);

/* Steps whatever is due, and returns physics_due. Calling it early is cheap. */
double physics_update(struct physics *physics, double now);

/* When physics_update next has work: INFINITY while everything rests. */
double physics_due(const struct physics *physics);

enum physics_event_kind {
    PHYSICS_MOVED,     /* a new snapshot; one event stands for all moves since the last */
    PHYSICS_CELL,      /* it changed cell, or became or stopped being resident */
    PHYSICS_HOOK,      /* its animation crossed `hook` */
    PHYSICS_HIDDEN,    /* play the hide script */
    PHYSICS_UNHIDDEN,  /* play the unhide script */
    PHYSICS_TOUCHED,   /* it began to touch `other` */
    PHYSICS_HIT_WORLD, /* it began to hit the environment, or landed */
    PHYSICS_MOVE_ENDED /* the player's server-ordered move ended by itself; see `arrived` */
};

struct physics_event {
    enum physics_event_kind kind;
    struct body_snapshot body; /* as it is now, not as it was */
    const struct dat_hook *hook;
    struct object_id other;
    bool arrived;
};

/* The oldest event whose body still exists. False when there is none. */
bool physics_next_event(struct physics *physics, struct physics_event *event);

/* ---- Questions, which change nothing ---- */

/* Sweeps the camera from 1.5 m above the player's feet to `eye`, which counts from the player's
 * landblock. Gives where it stops, with cell 0 if no cell holds it. False without a resident
 * player. */
bool physics_sweep_camera(struct physics *physics, vec3 eye, struct position *camera);

enum probe_flag {
    PROBE_THROUGH_DOORS = 1,
    PROBE_THROUGH_CREATURES = 2,
    PROBE_AVOID_PORTALS = 4, /* touching one fails the probe */
};

struct probe_result {
    struct position position;
    bool on_walkable;
    bool obstructed;       /* something stopped it or turned it aside */
    struct object_id door; /* the first that it passed through; GUID 0 for none */
};

/*
 * Walks the player's shape by a level `offset`, from where the player stands or an earlier probe
 * ended. It follows slopes and steps, slides along walls and stops at ledges; a climb shortens it.
 * False if it could not move, left the loaded cells or touched an avoided portal.
 */
bool physics_probe(struct physics *physics, const struct position *from, vec3 offset,
                   uint32_t flags, struct probe_result *result);
