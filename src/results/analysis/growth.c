#include "results/analysis/growth.h"

#include <math.h>

/* The second half has levelled off if its slope is under this part of the whole's... */
#define LASTING_PART 0.25
/* ...or, beyond doubt, under this part of the first half's. */
#define SLOWED_PART   0.5
#define SLOWED_SIGMAS 1.0

enum {
    LEAST_POINTS_OF_A_HALF = 10
};

static bool lasts(const struct point *points, size_t count, const struct growth *growth)
{
    size_t half = count / 2 + 1;
    struct slope early = theil_sen(points, half, SLOWED_SIGMAS);
    struct slope late = theil_sen(points + count - half, half, SLOWED_SIGMAS);
    return late.estimate > fmax(growth->floor, LASTING_PART * growth->slope.estimate) &&
           late.high >= SLOWED_PART * early.low;
}

static struct growth fit(const struct point *points, size_t count, struct growth_test test)
{
    struct growth growth = {.slope = theil_sen(points, count, test.sigmas),
                            .floor = test.floor / (points[count - 1].x - points[0].x),
                            .from_x = points[0].x};
    growth.leaks = growth.slope.low > growth.floor && lasts(points, count, &growth);
    return growth;
}

struct growth growth_fit(const struct point *points, size_t count, struct growth_test test)
{
    struct growth whole = fit(points, count, test);
    if (whole.leaks || count / 2 < LEAST_POINTS_OF_A_HALF)
        return whole;
    /* A leak can start late, or hide at first behind a cache that is filling. */
    struct growth late = fit(points + count - count / 2, count / 2, test);
    return late.leaks ? late : whole;
}

void leaks_release(struct leaks *leaks)
{
    for (size_t i = 0; i < leaks->counters.count; i++)
        ARRAY_RELEASE(&leaks->counters.items[i].points);
    ARRAY_RELEASE(&leaks->counters);
}
