/*
 * One sweep from a given state, and how it ended. In a file each is a line of numbers:
 *
 *     kind model state description | STATE | offset x y z | moved | STATE
 *
 * where STATE is cell, origin x y z, rotation w x y z, flags, plane x y z d, sliding normal x y z,
 * stalls and velocity x y z; the bars are not written. Ids and flags are in hexadecimal.
 */
#pragma once

#include <stdio.h>

#include "support/physics_rig.h"

enum recorded_flag {
    RECORDED_CONTACT = 1,
    RECORDED_ON_WALKABLE = 2,
    RECORDED_SLIDING = 4,
    RECORDED_WADING = 8,
};

struct recorded_state {
    struct position position;
    uint32_t flags;
    struct plane plane;
    vec3 sliding_normal;
    uint32_t stalls;
    vec3 velocity;
};

struct recorded_sweep {
    char kind[16];
    uint32_t model, state, description;
    struct recorded_state before, after;
    vec3 offset;
    uint32_t moved;
};

/* Skips lines that start with #. False at the end, or at a line that is not one. */
bool recorded_sweep_read(FILE *file, struct recorded_sweep *sweep);

/* Repeats it with a new body of that model, and gives the same record with our own ending. */
struct recorded_sweep recorded_sweep_repeat(struct physics *physics, const struct model *model,
                                            const struct recorded_sweep *sweep);

/* In outcome, cell and contact, and in position to a millimetre. */
bool recorded_sweeps_agree(const struct recorded_sweep *a, const struct recorded_sweep *b);
