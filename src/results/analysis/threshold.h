/*
 * A limit that a user sets on a figure:  [STAGE:] FIGURE COMPARISON NUMBER [UNIT]
 *
 *   teleport.p95 < 3s          an operation's p50, p95, p99, max, succeeded, failed, failure_rate
 *   failure_rate <= 0.1%       the worst of three groups: requests, timed steps, pings and moves
 *   bot.stuck == 0             a total counter: by how much it rose
 *   peak: server.tick_ms < 20  a level counter: its peak; or add .min, .mean, .last, .client_max
 */
#pragma once

#include "metrics/counters.h"
#include "results/analysis/verdict.h"
#include "results/store/store.h"

struct record;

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

/*
 * Judges what has been committed of a run from `since` seconds on (0 for all of it), so it serves
 * in mid-run too. The outcome is a pass if the comparison is true, and inconclusive without
 * samples. False if the database cannot be read.
 */
bool threshold_evaluate(const struct threshold *threshold, struct store *store, int64_t run_id,
                        double since, struct verdict *verdict, struct error *error);

/* The same, of a record that has its samples and intervals. */
struct verdict threshold_judge(const struct threshold *threshold, const struct record *record);
