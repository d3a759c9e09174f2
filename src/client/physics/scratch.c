/* The stack of transitions. */
#include "client/physics/scratch_local.h"

#include <string.h>

void scratch_init(struct scratch *scratch, const struct graph *graph, const struct id_map *bodies)
{
    scratch->owner = pthread_self();
    scratch->depth = scratch->scans.depth = 0;
    for (size_t i = 0; i < SCRATCH_RECORDS; i++) {
        scratch->records[i].buffers = (struct transition_buffers){
            graph, bodies, &scratch->scans, &scratch->cells[i], scratch->touches[i]};
    }
}

/* Everything after the buffers is wiped as bytes, so that no field can be forgotten. */
static void reset(struct transition *transition)
{
    _Static_assert(offsetof(struct transition, buffers) == 0, "the buffers come first");
    size_t kept = sizeof transition->buffers;
    memset((char *)transition + kept, 0, sizeof *transition - kept);
    memset(transition->buffers.cells, 0, offsetof(struct cell_list, ids));
}

struct transition *scratch_lease(struct scratch *scratch)
{
    if (!pthread_equal(scratch->owner, pthread_self()) || scratch->depth == SCRATCH_RECORDS)
        return NULL;
    struct transition *transition = &scratch->records[scratch->depth++];
    reset(transition);
    return transition;
}

bool scratch_return(struct scratch *scratch, struct transition *transition)
{
    if (!pthread_equal(scratch->owner, pthread_self()) || scratch->depth == 0 ||
        transition != &scratch->records[scratch->depth - 1])
        return false;
    scratch->depth--;
    return true;
}
