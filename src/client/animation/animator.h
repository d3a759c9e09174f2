/*
 * What one body is doing, and what that does to it: motion commands go in; root motion, hooks and
 * part poses come out. A physics body owns its animator. Advancing never allocates.
 */
#pragma once

#include "game/motion.h"
#include "metrics/ledger.h"

struct animator;
struct dat_hook;
struct model;
struct motion_table;

enum {
    ANIMATION_STEP_MAX_HOOKS = 16 /* further hooks of one step are dropped */
};

struct animation_step {
    struct frame offset; /* root motion in the body's own space, before its scale */
    bool action_ended;   /* which ends sticking */
    size_t hook_count;
    const struct dat_hook *hooks[ANIMATION_STEP_MAX_HOOKS]; /* in order; no sounds */
};

/* One frame for each part, in the body's own space. Parts beyond the count have no pose. */
struct pose {
    const struct frame *parts;
    size_t count;
};

/*
 * Starts on the ground, in the table's default state. With a NULL table it loops the model's
 * default animation, or else holds a placement. Both assets must outlive it. Only a creature falls.
 */
struct animator *animator_create(struct ledger *ledger, const struct model *model,
                                 const struct motion_table *table, bool creature);

/* NULL is allowed. */
void animator_destroy(struct animator *animator);

/* Plays the `seconds` that end at `now`. */
void animator_advance(struct animator *animator, float seconds, double now,
                      struct animation_step *step);

/* True while advancing would yield nothing, so that it can be left out until the next command. */
bool animator_at_rest(const struct animator *animator);

/* True until the links and actions are played and the cycle has begun. */
bool animator_busy(const struct animator *animator);

/* A cycle goes on looping from the last advance. The frames belong to the assets. */
struct pose animator_pose(const struct animator *animator, double now);

/* The pose to hold when no animation plays. One that the model lacks falls back to its default. */
void animator_set_placement(struct animator *animator, uint32_t placement);

/* ---- Commands. One that the motion table lacks is ignored. ---- */

/* A raw state: the player's keys, or steering's. Its actions are all played, and a stance of 0
 * keeps the present one. Repeating a state without actions changes nothing, and is cheap. */
void animator_set_keys(struct animator *animator, const struct motion_state *raw);

/* The server's order. A state is taken over, with those actions whose stamps are new. A move-to or
 * turn-to stops the body and sets its stance and run rate; steering.h does the rest. */
void animator_obey(struct animator *animator, const struct movement *movement);

/* For the player, from ability.h; it applies from the next keys. Others learn theirs by obeying. */
void animator_set_run_rate(struct animator *animator, float run_rate);

/* 4R in m/s, with the forward speed as R while running: the base of catching up and sticking. */
float animator_top_speed(const struct animator *animator);

/* Skips to the cycle, as on entering the world, leaving it or becoming Hidden. */
void animator_drop_links(struct animator *animator);

/* ---- The ground. Tell the animator of these edges only for a body that has Gravity. ---- */

/* Begins to fall. True if `velocity`, in the body's own space, is to replace the body's; false if
 * the old one stays. `jump_speed` is upward, and 0 when it merely walked off an edge. */
bool animator_leave_ground(struct animator *animator, float jump_speed, vec3 *velocity);

void animator_hit_ground(struct animator *animator);

/* On the ground, in a posture that allows it. The leash and the burden are the
 * caller's to check. */
bool animator_can_jump(const struct animator *animator);

/* A hint that it will soon be advanced. NULL is allowed. */
void animator_prefetch(const struct animator *animator);
