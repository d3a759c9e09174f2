/* The figures that sum a run up, for compare and trend. They outlive the run's detail. */
#pragma once

#include "results/analysis/growth.h"
#include "results/store/findings.h"
#include "results/store/record.h"

/* Two values differ in earnest when they are this far apart on figure_scale: about 10%. */
#define LEAST_CHANGE 0.1

void figures_measure(struct findings *findings, const struct record *record);
void figures_add_growth(struct findings *findings, const struct leaks *leaks);

/* A search meets other loads on a better server, so its one figure is its answer: how much of the
 * server a client takes. With 0 clients it has none. */
void figures_replace_by_capacity(struct findings *findings, int clients);

/*
 * The scale on which runs are held against one another. Far from zero it is the logarithm, so a
 * difference is a ratio; near zero, LEAST_CHANGE on it is the figure's resolution.
 */
static inline double figure_scale(double value, double resolution)
{
    return asinh(value * LEAST_CHANGE / resolution);
}
