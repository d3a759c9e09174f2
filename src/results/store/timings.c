/* Adds up the timings that a recorder is given: by interval, by stage and over the whole run. */
#include <assert.h>

#include "results/store/recorder_local.h"

/* Intervals are a second long at first, and are joined into longer ones after that. */
#define FINE_INTERVALS_SECONDS  600.0
#define COARSE_INTERVAL_SECONDS 10.0

#define WHOLE_RUN ""

static struct value encode_histogram(const struct histogram *histogram, struct writer *out)
{
    out->size = 0;
    histogram_encode(histogram, out);
    return BLOB(out->data, out->size);
}

static struct value pack_histogram(struct recorder *recorder, const struct histogram *histogram)
{
    struct value packed = encode_histogram(histogram, &recorder->encoded[0]);
    packed.bytes = arena_copy(&recorder->lasting, packed.bytes, packed.size, 1);
    return packed;
}

static void unpack(const struct packed_timings *packed, struct timings *timings)
{
    *timings = (struct timings){
        .succeeded = packed->succeeded, .failed = packed->failed, .unfinished = packed->unfinished};
    if (packed->durations.size == 0)
        return;
    histogram_merge_encoded(&timings->durations, packed->durations.bytes, packed->durations.size);
    histogram_merge_encoded(&timings->own_shares, packed->own_shares.bytes,
                            packed->own_shares.size);
}

static size_t add_total(struct recorder *recorder, const char *stage, const char *operation,
                        struct timings *timings)
{
    ARRAY_PUSH(NULL, &recorder->totals, (struct total){stage, operation, .timings = timings});
    return recorder->totals.count - 1;
}

/* Packs the total of the stage that an operation leaves, and gives its room to the next one's.
 * Stages of one name share a total. */
static void change_stage_total(struct recorder *recorder, struct open_interval *interval,
                               const char *stage)
{
    struct total *total = &recorder->totals.items[interval->stage_total];
    struct timings *timings = total->timings;
    if (strcmp(total->stage, stage) == 0)
        return;
    total->packed =
        (struct packed_timings){timings->succeeded, timings->failed, timings->unfinished,
                                pack_histogram(recorder, &timings->durations),
                                pack_histogram(recorder, &timings->own_shares)};
    total->timings = NULL;

    size_t i = 0;
    while (i < recorder->totals.count &&
           (recorder->totals.items[i].operation != interval->operation ||
            strcmp(recorder->totals.items[i].stage, stage) != 0))
        i++;
    if (i == recorder->totals.count)
        add_total(recorder, stage, interval->operation, NULL);
    unpack(&recorder->totals.items[i].packed, timings);
    recorder->totals.items[i].timings = timings;
    interval->stage_total = i;
}

static void add_to_total(struct total *total, const struct timings *timings)
{
    timings_add(total->timings, timings);
    total->changed = true;
}

static void queue_total(struct recorder *recorder, struct total *total)
{
    if (!total->changed)
        return;
    total->changed = false;
    struct timings unpacked;
    if (!total->timings)
        unpack(&total->packed, &unpacked);
    const struct timings *timings = total->timings ? total->timings : &unpacked;
    QUEUE(recorder, "put_latency", TEXT(total->stage), TEXT(total->operation),
          INTEGER(timings->succeeded), INTEGER(timings->failed),
          REAL(histogram_percentile_ms(&timings->durations, 50)),
          REAL(histogram_percentile_ms(&timings->durations, 95)),
          REAL(histogram_percentile_ms(&timings->durations, 99)),
          REAL(histogram_percentile_ms(&timings->durations, 100)),
          REAL(histogram_percentile_ms(&timings->own_shares, 95)), INTEGER(timings->unfinished));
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

static struct open_interval *interval_of(struct recorder *recorder, const char *stage,
                                         const char *operation)
{
    for (size_t i = 0; i < recorder->intervals.count; i++)
        if (strcmp(recorder->intervals.items[i].operation, operation) == 0)
            return &recorder->intervals.items[i];
    const char *name = arena_copy_text(&recorder->lasting, operation);
    struct timings *timings = ARENA_NEW(&recorder->lasting, struct timings, 2);
    size_t run_total = add_total(recorder, WHOLE_RUN, name, &timings[0]);
    size_t stage_total = add_total(recorder, stage, name, &timings[1]);
    ARRAY_PUSH(NULL, &recorder->intervals,
               (struct open_interval){
                   .operation = name, .run_total = run_total, .stage_total = stage_total});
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
    const char *stage_name = recorder->stage_names.items[stage];
    struct open_interval *interval = interval_of(recorder, stage_name, operation);
    if (!interval->serial || interval->stage != stage ||
        interval_start(interval->start) != interval_start(start)) {
        queue_interval(recorder, interval);
        change_stage_total(recorder, interval, stage_name);
        *interval = (struct open_interval){.operation = interval->operation,
                                           .serial = ++recorder->last_serial,
                                           .stage = stage,
                                           .run_total = interval->run_total,
                                           .stage_total = interval->stage_total,
                                           .start = start};
    }
    interval->start = fmin(interval->start, start);
    interval->end = fmax(interval->end, end);
    interval->changed = true;
    timings_add(&interval->timings, timings);
    add_to_total(&recorder->totals.items[interval->run_total], timings);
    add_to_total(&recorder->totals.items[interval->stage_total], timings);
}

void timings_queue_changed(struct recorder *recorder)
{
    for (size_t i = 0; i < recorder->intervals.count; i++)
        queue_interval(recorder, &recorder->intervals.items[i]);
    for (size_t i = 0; i < recorder->totals.count; i++)
        queue_total(recorder, &recorder->totals.items[i]);
}
