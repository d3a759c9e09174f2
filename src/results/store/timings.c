/* Adds up the timings that a recorder is given: by interval, by stage and over the whole run. */
#include <assert.h>

#include "results/store/recorder_local.h"

/* Intervals are a second long at first, and are joined into longer ones after that. */
#define FINE_INTERVALS_SECONDS  600.0
#define COARSE_INTERVAL_SECONDS 10.0

#define WHOLE_RUN ""

static void add_to_total(struct recorder *recorder, const char *stage, const char *operation,
                         const struct timings *timings)
{
    size_t i = 0;
    while (i < recorder->totals.count &&
           (strcmp(recorder->totals.items[i].stage, stage) != 0 ||
            strcmp(recorder->totals.items[i].operation, operation) != 0))
        i++;
    if (i == recorder->totals.count)
        ARRAY_PUSH(NULL, &recorder->totals, (struct total){.stage = stage, .operation = operation});
    timings_add(&recorder->totals.items[i].timings, timings);
    recorder->totals.items[i].changed = true;
}

static void queue_total(struct recorder *recorder, struct total *total)
{
    if (!total->changed)
        return;
    total->changed = false;
    const struct timings *timings = &total->timings;
    QUEUE(recorder, "put_latency", TEXT(total->stage), TEXT(total->operation),
          INTEGER(timings->succeeded), INTEGER(timings->failed),
          REAL(histogram_percentile_ms(&timings->durations, 50)),
          REAL(histogram_percentile_ms(&timings->durations, 95)),
          REAL(histogram_percentile_ms(&timings->durations, 99)),
          REAL(histogram_percentile_ms(&timings->durations, 100)),
          REAL(histogram_percentile_ms(&timings->own_shares, 95)), INTEGER(timings->unfinished));
}

static struct value encode_histogram(const struct histogram *histogram, struct writer *out)
{
    out->size = 0;
    histogram_encode(histogram, out);
    return BLOB(out->data, out->size);
}

static void queue_interval(struct recorder *recorder, struct open_interval *interval)
{
    if (!interval->changed)
        return;
    interval->changed = false;
    QUEUE(recorder, "put_interval", INTEGER(interval->serial), INTEGER(interval->stage),
          TEXT(interval->operation), REAL(interval->start), REAL(interval->end),
          INTEGER(interval->timings.succeeded), INTEGER(interval->timings.failed),
          encode_histogram(&interval->timings.durations, &recorder->encoded[0]),
          encode_histogram(&interval->timings.own_shares, &recorder->encoded[1]),
          INTEGER(interval->timings.unfinished));
}

static struct open_interval *interval_of(struct recorder *recorder, const char *operation)
{
    for (size_t i = 0; i < recorder->intervals.count; i++)
        if (strcmp(recorder->intervals.items[i].operation, operation) == 0)
            return &recorder->intervals.items[i];
    const char *name = arena_copy_text(&recorder->lasting, operation);
    ARRAY_PUSH(NULL, &recorder->intervals, (struct open_interval){.operation = name});
    return &recorder->intervals.items[recorder->intervals.count - 1];
}

static double interval_start(double start)
{
    double length = start < FINE_INTERVALS_SECONDS ? 1 : COARSE_INTERVAL_SECONDS;
    return floor(start / length) * length;
}

void recorder_timings(struct recorder *recorder, int stage, const char *operation, double start,
                      double end, const struct timings *timings)
{
    assert(stage >= 0 && (size_t)stage < recorder->stage_names.count);
    if (timings_count(timings) == 0)
        return;
    struct open_interval *interval = interval_of(recorder, operation);
    if (!interval->serial || interval->stage != stage ||
        interval_start(interval->start) != interval_start(start)) {
        queue_interval(recorder, interval);
        *interval = (struct open_interval){.operation = interval->operation,
                                           .serial = ++recorder->last_serial,
                                           .stage = stage,
                                           .start = start};
    }
    interval->start = fmin(interval->start, start);
    interval->end = fmax(interval->end, end);
    interval->changed = true;
    timings_add(&interval->timings, timings);
    add_to_total(recorder, WHOLE_RUN, interval->operation, timings);
    add_to_total(recorder, recorder->stage_names.items[stage], interval->operation, timings);
}

void timings_queue_changed(struct recorder *recorder)
{
    for (size_t i = 0; i < recorder->intervals.count; i++)
        queue_interval(recorder, &recorder->intervals.items[i]);
    for (size_t i = 0; i < recorder->totals.count; i++)
        queue_total(recorder, &recorder->totals.items[i]);
}
