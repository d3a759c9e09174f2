/* A soak's checkpoints, sorted so that like is compared with like: one client at one place. */
#pragma once

#include "results/analysis/statistics.h"
#include "results/store/record.h"

enum {
    WARM_UP_LAPS = 2,
    LEAST_JUDGED_LAPS = 6,
};

/* One client's judged checkpoints at one place, within one login. */
struct track {
    int client;
    size_t first, count; /* in `visits` */
};

/* All zero is empty. */
struct laps {
    ARRAY(const struct checkpoint *) visits;
    ARRAY(struct track) tracks; /* by client; only those that are long enough to judge */
    size_t client_count;
    int most_laps;         /* that any client went in one login, warm-up included */
    double lap_seconds;    /* NaN if nobody came round again */
    double warm_up_ends;   /* when half of the tracks had begun */
    double seconds_needed; /* for a run like this one to have enough laps */
};

void laps_init(struct laps *laps, const struct record *record);
void laps_release(struct laps *laps);

/*
 * From a value for each visit, one point for each lap of some tracks: the median, over them, of how
 * far each is from its own start, added to the mean of those starts. It ends where most tracks
 * have. Returns the number of points, of which there is room for as many as the longest has visits.
 */
size_t laps_combine(const struct laps *laps, const struct track *tracks, size_t count,
                    const double *values, struct point *points);
