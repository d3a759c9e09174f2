/*
 * A limit that a user sets on a figure:  [STAGE:] FIGURE COMPARISON NUMBER [UNIT]
 *
 *   teleport.p95 < 3s          an operation's p50, p95, p99, max, succeeded, failed, failure_rate
 *   failure_rate <= 0.1%       the worst of three groups: requests, timed steps, pings and moves
 *   bot.stuck == 0             a total counter: by how much it rose
 *   bot.stuck / bot.walks < 1% the rise of one total as a share of another's
 *   peak: server.tick_ms < 20  a level counter: its peak; or add .min, .mean, .last, .client_max
 */
#pragma once

#include "results/analysis/measure.h"
#include "results/analysis/verdict.h"
#include "results/store/store.h"

enum {
    THRESHOLD_NAME_SIZE = 128
};

enum statistic {
    STATISTIC_P50,
    STATISTIC_P95,
    STATISTIC_P99,
    STATISTIC_LONGEST,
    STATISTIC_SUCCEEDED,
    STATISTIC_FAILED,
    STATISTIC_FAILURE_RATE,
    /* Of counters: */
    STATISTIC_RISE,
    STATISTIC_MAX,
    STATISTIC_MIN,
    STATISTIC_MEAN,
    STATISTIC_LAST,
    STATISTIC_CLIENT_MAX,
    STATISTIC_SHARE,
};

enum comparison {
    COMPARISON_AT_MOST,
    COMPARISON_AT_LEAST,
    COMPARISON_EQUAL,
    COMPARISON_UNEQUAL,
    COMPARISON_BELOW,
    COMPARISON_ABOVE,
};

struct threshold {
    const char *text;                    /* borrowed */
    char stage[THRESHOLD_NAME_SIZE];     /* empty for every stage but the warm-up */
    char operation[THRESHOLD_NAME_SIZE]; /* empty for a counter, and for all operations */
    enum counter counter;
    enum counter whole; /* of STATISTIC_SHARE: the counter below the line */
    enum statistic statistic;
    enum comparison comparison;
    double limit; /* in the figure's own unit; milliseconds for a latency */
};

/* What a scenario's thresholds can name, besides the built-in operations and counters. */
struct threshold_names {
    const char *const *operations;
    size_t operation_count;
    const char *const *stages; /* but for the warm-up, which is never judged */
    size_t stage_count;
};

/* False, quoting the text and suggesting the right spelling, if it is wrong. With no `names`, any
 * operation and stage will do. */
bool threshold_parse(const char *text, const struct threshold_names *names,
                     struct threshold *threshold, struct error *error);

/* Of a record that has its samples and intervals. The outcome is a pass if the comparison is true,
 * and inconclusive without samples. */
struct verdict threshold_judge(const struct threshold *threshold, const struct record *record);

enum operation_group {
    GROUP_REQUESTS,
    GROUP_STEPS,
    GROUP_BACKGROUND,
    GROUP_COUNT,
};

/* The figures that one threshold is about, for judging them as they come. */
struct threshold_figures {
    struct timings timings;
    double failed[GROUP_COUNT], all[GROUP_COUNT];
    struct counter_measure counter, whole;
};

struct threshold_figures threshold_figures_empty(void);

/* Passes over an operation that the threshold is not about. */
void threshold_add_timings(const struct threshold *threshold, struct threshold_figures *figures,
                           const char *operation, const struct timings *timings);
struct verdict threshold_judge_figures(const struct threshold *threshold,
                                       const struct threshold_figures *figures);

/* Whether its comparison is true of that value. */
bool threshold_holds(const struct threshold *threshold, double value);
