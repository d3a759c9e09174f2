/* Turns an interpreted state into a sequence, by the cycles, links and modifiers of a table. */
#pragma once

#include "client/animation/sequence.h"
#include "game/motion.h"

struct sequencer {
    const struct motion_table *table;
    uint32_t stance;
    struct motion_axis substate;
    const struct motion_data *cycle; /* of that substate; NULL if the table has none */
    struct sequence sequence;
};

/* In the table's default stance and substate. */
void sequencer_init(struct sequencer *sequencer, const struct motion_table *table);

/* Ends in that stance's default substate. */
void sequencer_set_stance(struct sequencer *sequencer, uint32_t stance);

/* One of the three becomes the substate, and the others modify it. A command of 0 is none. */
void sequencer_set_motion(struct sequencer *sequencer, struct motion_axis forward,
                          struct motion_axis sidestep, struct motion_axis turn);

/* Plays it ahead of the present cycle, unless MOTION_MAX_ACTIONS are waiting. */
void sequencer_add_action(struct sequencer *sequencer, struct motion_axis action);
