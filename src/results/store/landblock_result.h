/* What a survey found in one landblock. portalstorm-database(5) describes the view. */
#pragma once

#include <math.h>

#include "base/common.h"

enum landblock_outcome {
    LANDBLOCK_UNVISITED,
    LANDBLOCK_UNFINISHED, /* a visit began, and has not ended */
    LANDBLOCK_SUSPECT,    /* a connection was lost during its visit; it is to be visited alone */
    LANDBLOCK_ENTERED,
    /* The broken, worst last: */
    LANDBLOCK_DISPLACED,
    LANDBLOCK_NO_GROUND,
    LANDBLOCK_KILLED,
    LANDBLOCK_TRAPPED,
    LANDBLOCK_DISCONNECTED,
    LANDBLOCK_NOT_LOADED,
    LANDBLOCK_THREW,
    LANDBLOCK_SERVER_LOST,
    LANDBLOCK_OUTCOME_COUNT,
};

extern const char *const landblock_outcome_names[LANDBLOCK_OUTCOME_COUNT];

enum tick_timing {
    TICK_NOT_CHOSEN,
    TICK_DUE,
    TICK_TIMED, /* which gives no figure for a quiet landblock */
};

/* A figure that was not measured is NaN. */
struct landblock_result {
    uint16_t landblock;
    enum landblock_outcome outcome;
    int visits;
    double objects, creatures, arrival_ms, tick_ms;
    enum tick_timing timing;
    double rough_tick_ms; /* of the first round: good only for choosing what to time */
    double instances;     /* in the world database, by the gazetteer */
    bool preloaded;       /* by a visit to a neighbour, which shortens the arrival */
    int64_t earlier_run;  /* that made the visit, if this run resumed it; or 0 */
    char detail[200];     /* of a broken one, or of one that sent its visitor on */
};

static inline struct landblock_result landblock_unvisited(uint16_t landblock, double instances)
{
    return (struct landblock_result){.landblock = landblock,
                                     .objects = NAN,
                                     .creatures = NAN,
                                     .rough_tick_ms = NAN,
                                     .arrival_ms = NAN,
                                     .tick_ms = NAN,
                                     .instances = instances};
}

static inline bool landblock_is_visited(const struct landblock_result *result)
{
    return result->outcome >= LANDBLOCK_ENTERED;
}

static inline bool landblock_needs_visit(const struct landblock_result *result)
{
    return !landblock_is_visited(result) ||
           (result->outcome == LANDBLOCK_ENTERED && result->timing == TICK_DUE);
}

static inline bool landblock_is_broken(const struct landblock_result *result)
{
    return result->outcome > LANDBLOCK_ENTERED;
}
