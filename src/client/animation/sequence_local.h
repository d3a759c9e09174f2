/* The clips that a body has yet to play: some once, in order, and then one in a loop. */
#pragma once

#include "assets/motion.h"
#include "client/animation/animator.h"

enum {
    SEQUENCE_MAX_LINKS = 20, /* one more pushes the oldest out */
    SEQUENCE_USUAL_LINKS = 3,
};

struct playback {
    const struct clip *clip;
    float rate;       /* frames a second; negative plays backward */
    uint32_t command; /* what this link leads to */
    bool ends_action;
};

struct sequence {
    struct heap *heap;
    struct playback *links; /* `usual_links`, until they have once been too few */
    struct playback loop;   /* its clip may be NULL */
    bool loop_is_inert;     /* none of its frames moves the body or has a hook */
    uint8_t link_count;
    float progress;      /* frames played of the first link, or else of the loop */
    vec3 velocity, spin; /* added to whatever plays */
    struct pose held;    /* shown when nothing does */
    struct playback usual_links[SEQUENCE_USUAL_LINKS];
};

/* It starts empty, and must not move. */
void sequence_init(struct sequence *sequence, struct heap *heap, struct pose held);
void sequence_release(struct sequence *sequence);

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
