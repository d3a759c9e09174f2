/* Estimators that a few wild values do not move. No value may be NaN. */
#pragma once

#include "base/common.h"

/* NaN of none. Reorders the values. */
double median_in_place(double *values, size_t count);
double median_of(const double *values, size_t count);

struct point {
    double x, y;
};

struct slope {
    double estimate, low, high;
};

/*
 * The Theil-Sen slope, the median of those between all pairs, with Sen's distribution-free bounds
 * at `sigmas` standard deviations of Kendall's statistic. With too few points for that confidence,
 * the bounds are the extreme slopes. Needs two points or more, with x rising.
 */
struct slope theil_sen(const struct point *points, size_t count, double sigmas);

/* Replaces runs of neighbours by their medians, to leave no more than `most`. Returns the count. */
size_t points_condense(struct point *points, size_t count, size_t most);
