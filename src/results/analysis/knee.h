/* Latency against the number of clients in the world, and the load at which it turns upward. */
#pragma once

#include "results/store/record.h"

enum {
    KNEE_MOST_LEVELS = 24
};

struct load_level {
    double clients;
    double p50_ms, p95_ms;
};

struct load_curve {
    const char *operation; /* ping if there was any, or else the commonest */
    struct load_level levels[KNEE_MOST_LEVELS];
    size_t count;
    double knee; /* the last load before the p95 doubles for good; NaN if it never does */
};

/* Needs the record's samples and intervals. */
void load_curve_measure(struct load_curve *curve, const struct record *record);
