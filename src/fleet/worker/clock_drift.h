/* Holds the rate of our clock against the server's, from the times that the server sends. */
#pragma once

#include "base/common.h"

/* All zero has seen nothing. */
struct clock_drift {
    struct clock_point {
        double ours, servers;
    } first, last;   /* of the streak */
    unsigned streak; /* spans in a row over which the two clocks kept one ratio */
};

/* Returns by what share our clock is fast (or, below 0, slow), once that is sure and matters to the
 * figures; otherwise 0. A reading that is NaN, or comes soon after another, is passed over. */
double clock_drift_add(struct clock_drift *drift, double received, double server_time);
