/* The two searches behind client-leaks, and the limits that they share. */
#pragma once

#include "results/analysis/growth.h"
#include "results/analysis/laps.h"

#define FLEET_SIGMAS 2.33 /* 99%, one-sided */

enum {
    MOST_FLEET_POINTS = 200
};

/* The least growth of a counter over all these points that is a leak. */
double leak_floor(enum counter counter, const struct point *points, size_t count);

/* In the clients' ledgers, checkpoint by checkpoint. Needs at least one track. */
void search_ledgers(const struct laps *laps, struct leaks *leaks);

/* In the generator's own counters. False if the number of clients was never steady long enough. */
bool search_process(const struct record *record, const struct laps *laps, struct leaks *leaks);
