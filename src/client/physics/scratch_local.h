/* An engine's transitions, leased by depth of nesting so that no sweep allocates. */
#pragma once

#include <pthread.h>

#include "client/physics/transition_local.h"

enum {
    SCRATCH_RECORDS = 10
};

struct scratch {
    pthread_t owner;
    size_t depth;
    struct transition records[SCRATCH_RECORDS];
    struct scan_stack scans;
    struct cell_list cells[SCRATCH_RECORDS];
    struct body *touches[SCRATCH_RECORDS][TRANSITION_MAX_TOUCHES];
};

/* It belongs to the calling thread, and must not move afterwards. */
void scratch_init(struct scratch *scratch, const struct graph *graph, const struct id_map *bodies);

/* A transition like new. NULL if all are out, or on another thread. */
struct transition *scratch_lease(struct scratch *scratch);

/* False, and nothing changed, unless it is the newest lease and this the owner's thread. */
bool scratch_return(struct scratch *scratch, struct transition *transition);
