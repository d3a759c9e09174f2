/* A record's figures over the stages of one name; or, given NULL, over all but the warm-up. */
#pragma once

#include "results/store/record.h"

/* NaN in every field but `samples` if the counter was never measured there. */
struct counter_measure {
    size_t samples;
    double min, max, mean, last, client_max;
    double rise; /* of a total */
    double sum;
};

struct counter_measure counter_measure_empty(void);

/* The sample must have that counter. `before` is its reading before that one, or NaN. */
void counter_measure_add(struct counter_measure *measure, const struct counter_sample *sample,
                         enum counter counter, double before);

struct counter_measure measure_counter(const struct record *record, const char *stage,
                                       enum counter counter);

/* Of a total, its rise in a second for each client in the world; of a level, its mean for each.
 * Drains are left out. NaN if it was never measured with clients in the world. */
double measure_per_client(const struct record *record, const char *stage, enum counter counter);

/* Of a total, its rise for each built-in operation that was confirmed meanwhile. Drains are left
 * out. NaN without two readings, or without an operation. */
double measure_per_operation(const struct record *record, enum counter counter);

/* Of a total, its rise in a second, between its first and last readings. NaN without two. */
double measure_rate(const struct record *record, enum counter counter);

/* Its steepest rise in a second over at least so many seconds. NaN if it was never read so far
 * apart. */
double measure_peak_rate(const struct record *record, enum counter counter, double seconds);

/* Of one operation, or with NULL of them all. */
void measure_timings(const struct record *record, const char *stage, const char *operation,
                     struct timings *timings);

double measure_seconds_under_load(const struct record *record);

/* A stage owns the moment of its end, since a sample tells of the second before it. */
bool measure_is_warm_up(const struct record *record, double elapsed);
