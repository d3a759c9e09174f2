/* The parts of a run's report that only a page can show. */
#pragma once

#include "results/analysis/assessment.h"
#include "results/report/document.h"

/* Load, latency and cost over time, and latency against load. */
void run_charts_add_load(struct document *document, const struct record *record);

/* Leak counters with their slopes, the sawtooth, and the frames. */
void run_charts_add_soak(struct document *document, const struct assessment *assessment);

/* The time from `first` to `last`, with the stages and the fleet's events marked. */
struct axis *time_axis_create(struct document *document, const struct record *record, double first,
                              double last, double step);
