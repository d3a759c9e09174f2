/* The inside of a recorder. */
#pragma once

#include "base/arena.h"
#include "results/store/counter_array_local.h"
#include "results/store/recorder.h"

/* A statement that waits for the next commit. */
struct pending {
    const char *name;
    const struct value *values;
};

/* An operation's timings so far, in one stage or in the whole run. Histograms are large, so those
 * of a stage that the operation has left are kept in their stored form. */
struct total {
    const char *stage;
    const char *operation;
    struct timings *timings; /* NULL while they are packed */
    struct packed_timings {
        int64_t succeeded, failed, unfinished;
        struct value durations, own_shares;
    } packed;
    bool changed;
};

/* An operation's newest interval, which is stored again at each commit for as long as it grows. */
struct open_interval {
    const char *operation;
    int64_t serial; /* 0 before the first */
    int stage;
    size_t run_total, stage_total; /* indices of the operation's totals that are not packed */
    double start, end;
    struct timings timings;
    bool changed;
};

struct recorder {
    struct store *store;
    int64_t run_id;
    struct counter_order counter_order;
    struct arena lasting;
    ARRAY(const char *) stage_names;
    ARRAY(struct total) totals;
    ARRAY(struct open_interval) intervals;
    int64_t last_serial;
    struct arena waiting;
    ARRAY(struct pending) pending;
    struct writer encoded[2];
};

/* Copies the values. QUEUE puts the run's id before them. */
void recorder_queue(struct recorder *recorder, const char *name, const struct value *values);
#define QUEUE(recorder, name, ...)                                                                 \
    recorder_queue(recorder, name, VALUES(INTEGER((recorder)->run_id), __VA_ARGS__))

/* Queues each total and interval that has grown since it was last stored. */
void timings_queue_changed(struct recorder *recorder);
