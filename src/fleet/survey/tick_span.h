/*
 * A landblock's mean tick during a visit. The means of @landblockstats run from the landblock's
 * loading, so they hold the tick that created its objects, and any time that it lay dormant. The
 * difference of two readings holds neither, but magnifies their rounding.
 */
#pragma once

#include "fleet/operator/replies.h"

/* All zero has no reading. */
struct tick_span {
    struct busy_landblock first, last;
    unsigned readings;
};

void tick_span_add(struct tick_span *span, const struct busy_landblock *reading);

struct tick_estimate {
    double seconds; /* NaN without two readings */
    double error;   /* the most that the rounding can have added or taken */
};

struct tick_estimate tick_span_estimate(const struct tick_span *span);

/* In milliseconds; NaN unless the readings tell it from zero, and fix it to within 0.1 ms or a
 * quarter. */
double tick_span_milliseconds(const struct tick_span *span);
