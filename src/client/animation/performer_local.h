/* Turns an interpreted state into a sequence, by the cycles, links and modifiers of a table. */
#pragma once

#include "client/animation/sequence_local.h"

struct performer {
    const struct motion_table *table;
    uint32_t stance;
    struct motion_axis substate;
    const struct motion_data *cycle; /* of that substate; NULL if the table has none */
    struct sequence sequence;
};

/* In the table's default stance and substate. */
void performer_init(struct performer *performer, const struct motion_table *table);

/* Ends in that stance's default substate. */
void performer_set_stance(struct performer *performer, uint32_t stance);

/* One of the three becomes the substate, and the others modify it. A command of 0 is none. */
void performer_set_motion(struct performer *performer, struct motion_axis forward,
                          struct motion_axis sidestep, struct motion_axis turn);

/* Plays it ahead of the present cycle, unless MOTION_MAX_ACTIONS are waiting. */
void performer_add_action(struct performer *performer, struct motion_axis action);
