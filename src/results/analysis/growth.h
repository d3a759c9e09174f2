/* Tells growth that goes on from noise, from a rare step, and from a cache that levels off. */
#pragma once

#include "base/array.h"
#include "metrics/counters.h"
#include "results/analysis/statistics.h"

#define DRAIN_SIGMAS 2.33 /* a one-sided 99% bound on growth from drain to drain */

struct growth_test {
    double floor;  /* the least growth, from the first point to the last, that is a leak */
    double sigmas; /* the confidence of the slope's bound */
};

struct growth {
    struct slope slope;
    double floor;  /* as a slope */
    double from_x; /* where the fit begins */
    bool leaks;
};

/* Needs three points or more, with x rising. */
struct growth growth_fit(const struct point *points, size_t count, struct growth_test test);

/* One counter, lap by lap or drain by drain. */
struct leak {
    enum counter counter;
    ARRAY(struct point) points;
    struct growth growth;
    double steps_an_hour;
    int worst_client; /* or EVENT_NO_CLIENT */
    double worst_slope;
    bool worst_leaks; /* even if the fleet as a whole does not */
};

static inline bool leak_is_found(const struct leak *leak)
{
    return leak->growth.leaks || leak->worst_leaks;
}

/* All zero is empty. */
struct leaks {
    ARRAY(struct leak) counters;
};

void leaks_release(struct leaks *leaks);
