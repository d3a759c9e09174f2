/*
 * Carries out a server's move-to or turn-to: turn to face, travel, take the final heading. It moves
 * nothing itself. After each quantum with ground contact the owner says where things are, and
 * passes the keys that it gets to the animator.
 */
#pragma once

#include "game/motion.h"

/* An upright cylinder. */
struct steering_body {
    struct position position;
    float radius, height;
};

enum steering_phase {
    STEERING_IDLE,
    STEERING_FACING,
    STEERING_TRAVELLING,
    STEERING_FINAL_TURN,
};

/* All zero is idle, so zeroing it cancels the order. The owner reads only `phase` and `target`. */
struct steering {
    enum steering_phase phase;
    uint32_t target; /* the GUID to look up for each step, or 0 */
    enum movement_type type;
    struct move_parameters parameters;
    struct position start, destination, previous;
    float target_heading;
    int8_t turning;      /* 1 to the right, -1 to the left */
    uint8_t stuck_turns; /* steps of this turn that did not change the heading */
    bool begun, run, retreating, backwards;
};

enum steering_outcome {
    STEERING_UNDER_WAY,
    STEERING_ARRIVED,
    STEERING_ARRIVED_TO_STICK, /* the owner now sticks to `target` */
    STEERING_FAILED,           /* beyond the fail distance, or the target has gone */
};

struct steering_step {
    enum steering_outcome outcome; /* any but the first leaves the steering idle, and no key held */
    struct motion_state keys;      /* for animator_set_keys */
    bool set_heading;              /* a turn has passed its mark: put the body on it */
    float heading;
};

/* A movement of type MOVEMENT_STATE leaves it idle. */
void steering_start(struct steering *steering, const struct movement *movement,
                    const struct position *start);

/* Only when not idle. `target` is NULL if there is none or it is unknown; one that was never known
 * is replaced by the order's own position or heading. `busy` is animator_busy. */
struct steering_step steering_advance(struct steering *steering, const struct steering_body *self,
                                      const struct steering_body *target, bool busy);
