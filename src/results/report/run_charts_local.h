/* The parts of a run's report that only a page can show. */
#pragma once

#include "results/analysis/assessment.h"
#include "results/report/document.h"

/* Load, latency and cost over time, and latency against load. */
void run_charts_add_load(struct document *document, const struct record *record);

/* The sawtooth of a route, and the frames drawn along it. */
void run_charts_add_churn(struct document *document, const struct record *record);

/* Each leak counter with its slope. */
void run_charts_add_leaks(struct document *document, const struct assessment *assessment);

/* The time from `first` to `last`, with the stages and the fleet's events marked. */
struct axis *time_axis_create(struct document *document, const struct record *record, double first,
                              double last, double step);
