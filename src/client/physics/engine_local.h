/* The engine's state, and what its files ask of one another. */
#pragma once

#include "client/animation/ability.h"
#include "client/physics/body_local.h"
#include "client/physics/scratch_local.h"

/* Beyond this from the player a body sleeps, and takes the server's positions as they come. */
#define ACTIVITY_METRES 96.0f

enum {
    OPEN_TOUCHES = 64 /* beyond these, the oldest is forgotten and can be reported again */
};

/* An episode of contact that `body` began. */
struct touch {
    struct body *body;
    struct object_id other;
    double until;
};

struct queued_event {
    enum physics_event_kind kind;
    bool arrived;
    struct object_id body, other;
    const struct dat_hook *hook;
};

struct physics {
    struct ledger *ledger;
    struct graph graph;
    struct id_map bodies; /* by GUID */
    size_t quiet_count;   /* of those, how many move quietly */
    struct body *player;
    uint32_t last_generation; /* of receipts; a reset keeps it */

    ARRAY(struct body *) worksets[WORKSET_COUNT];
    double remote_step, last_remote_pass, last_update;

    /* No distant body is within reach until the player is `slack` metres from `anchor`. */
    struct position anchor;
    float slack;

    ARRAY(struct queued_event) events;
    size_t next_event;
    size_t touch_count;
    struct touch touches[OPEN_TOUCHES];

    struct ability ability;
    double braked_seconds; /* not yet in the ledger */
    size_t footing_count;
    vec3 footing[COLLISION_MAX_CORNERS]; /* the polygon that the player stands on */

    struct scratch scratch;
};

static inline struct body *physics_find_body(const struct physics *physics, struct object_id id)
{
    struct body *body = id_map_find(&physics->bodies, id.guid);
    return body && body->id.generation == id.generation ? body : NULL;
}

/* ---- input.c: values from outside, made harmless ---- */

struct position sane_position(const struct position *position); /* cell 0 if it is hopeless */
vec3 sane_velocity(vec3 velocity);
vec3 sane_spin(vec3 spin);
float sane_scale(float scale);

/* ---- events.c ---- */

void event_push(struct physics *physics, const struct body *body, struct queued_event event);
void event_moved(struct physics *physics, struct body *body);

/* For the body and its children. */
void event_cell(struct physics *physics, const struct body *body);

/* ---- clock.c ---- */

/* Call it after anything that may give a body something to do. */
void body_wake(struct physics *physics, struct body *body, double now);
void body_sleep(struct physics *physics, struct body *body);

/* To the player; 0 if there is none in the world. */
float body_range(const struct physics *physics, const struct body *body);

/* ---- quantum.c ---- */

/* One step of `seconds` that ends at `now`. */
void body_step(struct physics *physics, struct body *body, float seconds, double now);

/* Whether a step would change nothing. */
bool body_is_at_rest(const struct body *body);

/* ---- orders.c ---- */

void body_obey(struct physics *physics, struct body *body, const struct movement *movement,
               double now);
void body_cancel_orders(struct body *body);

/* Carries on with a move-to or turn-to, after a step. */
void body_steer(struct physics *physics, struct body *body, double now);

/* What a sticking body sticks to; NULL once that has gone or the time is up. */
const struct body *body_sticky_target(const struct physics *physics, struct body *body, double now);

/* ---- commit.c ---- */

/* A transition for the body's shape and state, but not started. NULL if no lease is to be had. */
struct transition *body_lease_transition(struct physics *physics, const struct body *body);

/* Sweeps a resident body toward a frame and commits the result. False if it got nowhere. */
bool body_sweep(struct physics *physics, struct body *body, const struct frame *to, double now);

/* Puts it at or near a position, or leaves it waiting there for its cell. False, and nothing
 * changed, if there is no room; unless it is to `insist`, when it goes there untested. */
bool body_place(struct physics *physics, struct body *body, const struct position *position,
                bool insist, double now);

/* Tells the animator of the edge. `jump_speed` is 0 for a body that merely lost its footing. */
void body_set_on_walkable(struct body *body, bool on_walkable, float jump_speed);

/* ---- presence.c ---- */

/* Its cell and block change together; a NULL block ends its residence. */
void body_enter_cell(struct physics *physics, struct body *body, struct loaded_block *block,
                     uint32_t cell);

/* Renews a resident body's meshes and shadows. `swept` is NULL unless a sweep listed its cells. */
void body_cast_shadows(struct physics *physics, struct body *body, const struct cell_list *swept,
                       double now);

void body_turn(struct physics *physics, struct body *body, quat rotation, double now);

/* Turning solid is put off while another body overlaps it. */
void body_set_ethereal(struct physics *physics, struct body *body, bool ethereal);

/* ---- touches.c ---- */

/* Reports what a transition hit. `landed`: it has just come onto walkable ground. */
void body_report_hits(struct physics *physics, struct body *body,
                      const struct transition *transition, bool landed, double now);

/* Ends those of its contacts that lasted only until before `time`. */
void body_forget_touches(struct physics *physics, struct body *body, double time);
