/* The clips that a body has yet to play: some once, in order, and then one in a loop. */
#pragma once

#include "assets/motion.h"
#include "base/heap.h"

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

enum {
    SEQUENCE_MAX_LINKS = 20 /* one more pushes the oldest out */
};

struct playback {
    const struct clip *clip;
    float rate;       /* frames a second; negative plays backward */
    uint32_t command; /* what this link leads to */
};

/* Start one with its heap and held pose, and end it by truncating it to no links. */
struct sequence {
    struct heap *heap;
    struct playback *links;
    struct playback loop; /* its clip may be NULL */
    bool loop_is_inert;   /* none of its frames moves the body or has a hook */
    uint8_t link_count, link_capacity;
    uint32_t action_ends; /* a bit for each link that ends an action, the first lowest */
    float progress;       /* frames played of the first link, or else of the loop */
    vec3 velocity, spin;  /* added to whatever plays */
    struct pose held;     /* shown when nothing does */
};

/* A link too slow ever to end is left out; returns whether it was added. */
bool sequence_add_link(struct sequence *sequence, const struct clip *clip, float speed,
                       uint32_t command);

/* Keeps the first `count` links. */
void sequence_truncate(struct sequence *sequence, size_t count);

/* It plays from its start once the links are done. NULL for none. */
void sequence_set_loop(struct sequence *sequence, const struct clip *clip, float speed);

/* Keeps the loop's phase. */
void sequence_set_loop_speed(struct sequence *sequence, float speed);

/* Adds to the step. */
void sequence_advance(struct sequence *sequence, float seconds, struct animation_step *step);

bool sequence_at_rest(const struct sequence *sequence);

/* The pose so many seconds on. Only the loop is looked ahead in. */
struct pose sequence_pose(const struct sequence *sequence, double ahead);
