/*
 * What bends a body's own root motion toward the server's view of it: interpolation, sticking and
 * the leash. Each alters an offset that is in the body's own space, and knows nothing of the
 * engine.
 */
#pragma once

#include "base/heap.h"
#include "game/position.h"

/* Catches up with the server's positions, one after another. All zero is idle. */
struct interpolation {
    struct position *nodes;
    uint8_t count, capacity;
    bool keep_heading;
    uint8_t failures;
    uint8_t quanta; /* since progress was last judged, which was `seconds` ago, at `distance` */
    float seconds, distance;
};

/* False if the body is there already, so that only the heading is left to take. */
bool interpolation_add(struct interpolation *interpolation, struct heap *heap,
                       const struct position *body, const struct position *target, bool is_player);
void interpolation_stop(struct interpolation *interpolation);

/* Gives its memory back, if it is idle. */
void interpolation_shrink(struct interpolation *interpolation);

/* For a body that has contact. `top_speed` is 0 if it is not known. */
void interpolation_steer(struct interpolation *interpolation, const struct position *body,
                         float top_speed, bool sticking, float seconds, struct frame *offset);

/* True if it has given up, and the body is to be placed at the newest position. */
bool interpolation_has_failed(const struct interpolation *interpolation);
const struct position *interpolation_newest(const struct interpolation *interpolation);

/* Replaces the offset with a level step to just off the target's side, facing it. */
void sticky_steer(const struct position *body, const struct position *target, float radii,
                  float top_speed, float seconds, struct frame *offset);

/* Slows a body that has gone far without word from the server. All zero is slack. */
struct leash {
    bool armed;
    uint8_t start, limit; /* metres */
    float travelled;
};

void leash_arm(struct leash *leash, const struct position *anchor, const struct position *body);

/* Returns whether it slowed the body. */
bool leash_restrain(struct leash *leash, bool contact, struct frame *offset);

bool leash_is_taut(const struct leash *leash);
