/*
 * What one body is doing, and what that does to it: motion commands go in; root motion, hooks and
 * part poses come out. A physics body owns its animator. Advancing never allocates.
 */
#pragma once

#include "client/animation/sequencer.h"
#include "metrics/ledger.h"

struct model;

/* An interpreted state, without the actions that came with it. */
struct intent {
    uint32_t stance;
    struct motion_axis forward, sidestep, turn;
};

/* Its fields are its own. It is shown so that a body can hold it, on the same lines of cache. */
struct animator {
    const struct model *model;
    struct sequencer sequencer; /* without a table, only its sequence is used */
    double clock;               /* when the sequence was last advanced to */

    struct intent state; /* in the air, what will resume on landing */
    float run_rate;
    uint16_t action_stamp;
    bool has_action_stamp;
    bool run_rate_is_own; /* given, not learned */
    bool creature, airborne, standing_long_jump;
};

/*
 * Starts on the ground, in the table's default state. With a NULL table it loops the model's
 * default animation, or else holds a placement. Both assets must outlive it. Only a creature falls.
 */
void animator_init(struct animator *animator, struct ledger *ledger, const struct model *model,
                   const struct motion_table *table, bool creature);
void animator_release(struct animator *animator, struct ledger *ledger);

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
