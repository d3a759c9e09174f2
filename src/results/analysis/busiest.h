/* The landblock that cost the server most, of those that the operator's reviews named. */
#pragma once

#include "results/store/record.h"

/* What the event of a review has before its list. */
#define BUSIEST_LANDBLOCKS_HEADING "busiest landblocks, by their mean tick in the last 5m or 1h: "

struct busiest_landblock {
    unsigned landblock;
    double tick_ms; /* its mean, over the server's last 5 minutes or hour */
    double elapsed; /* of that review */
};

/* False if no review named any. */
bool busiest_landblock_find(const struct record *record, struct busiest_landblock *busiest);
