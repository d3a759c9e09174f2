#include "results/store/recorder.h"

#include <assert.h>

#include "results/store/slots_local.h"

/* Intervals are a second long at first, and are joined into longer ones after that. */
#define FINE_INTERVALS_SECONDS  600.0
#define COARSE_INTERVAL_SECONDS 10.0

#define WHOLE_RUN ""

/* A statement that waits for the next commit. */
struct pending {
    const char *name;
    const struct value *values;
};

/* An operation's timings so far, in one stage or in the whole run. */
struct total {
    const char *stage;
    const char *operation;
    struct timings timings;
    bool changed;
};

/* An operation's newest interval, which is stored again at each commit for as long as it grows. */
struct open_interval {
    const char *operation;
    int64_t serial; /* 0 before the first */
    int stage;
    double start, end;
    struct timings timings;
    bool changed;
};

struct recorder {
    struct store *store;
    int64_t run_id;
    struct slots slots;
    struct arena lasting;
    ARRAY(const char *) stage_names;
    ARRAY(struct total) totals;
    ARRAY(struct open_interval) intervals;
    int64_t last_serial;
    struct arena waiting;
    ARRAY(struct pending) pending;
    struct writer encoded[2];
};

#define QUEUE(recorder, name, ...)                                                                 \
    queue(recorder, name, VALUES(INTEGER((recorder)->run_id), __VA_ARGS__))

static void queue(struct recorder *recorder, const char *name, const struct value *values)
{
    size_t count = 0;
    while (values[count].type)
        count++;
    struct value *copies = arena_copy(&recorder->waiting, values, count + 1, sizeof *values);
    for (struct value *value = copies; value->type; value++) {
        if (value->type == SQLITE_TEXT && value->bytes)
            value->bytes = arena_copy_text(&recorder->waiting, value->bytes);
        else if (value->type == SQLITE_BLOB)
            value->bytes = arena_copy(&recorder->waiting, value->bytes, value->size, 1);
    }
    ARRAY_PUSH(NULL, &recorder->pending, (struct pending){name, copies});
}

#define SHARD_VALUES(shard)                                                                        \
    INTEGER((shard)->number), INTEGER((shard)->count), INTEGER((shard)->clients),                  \
        REAL((shard)->start_at), REAL((shard)->lead), INTEGER((shard)->own_standin),               \
        REAL((shard)->late), REAL((shard)->server_clock), INTEGER((shard)->merged),                \
        REAL((shard)->clock_behind), INTEGER((shard)->ended_early),                                \
        INTEGER((shard)->generator_failed)

static int64_t insert_run(struct store *store, const struct run_description *run)
{
    query_run(store, "insert_run",
              VALUES(TEXT(run->scenario), TEXT(run->label), TEXT(run->testbed),
                     INTEGER(run->started_at), INTEGER(run->seed), INTEGER(run->clients),
                     INTEGER(run->virtual_time), TEXT(run->planted_leak), TEXT(run->server_kind),
                     TEXT(run->server_address), TEXT(run->server_version),
                     TEXT(run->scenario_fingerprint), TEXT(run->world_fingerprint),
                     TEXT(run->binary_fingerprint), TEXT(run->host_fingerprint), TEXT(run->host)));
    struct value id = INTEGER(sqlite3_last_insert_rowid(store->database));
    query_run(store, "insert_scenario", VALUES(id, TEXT(run->scenario_json)));
    for (size_t i = 0; i < run->meta_count; i++)
        query_run(store, "insert_meta",
                  VALUES(id, TEXT(run->meta[i].key), TEXT(run->meta[i].value)));
    for (size_t i = 0; i < run->threshold_count; i++)
        query_run(store, "insert_demand", VALUES(id, TEXT("threshold"), TEXT(run->thresholds[i])));
    for (size_t i = 0; i < run->required_count; i++)
        query_run(store, "insert_demand", VALUES(id, TEXT("required"), TEXT(run->required[i])));
    for (size_t i = 0; i < run->shard_count; i++)
        query_run(store, "put_shard", VALUES(id, SHARD_VALUES(&run->shards[i])));
    return id.integer;
}

struct recorder *recorder_create(struct store *store, const struct run_description *description,
                                 struct error *error)
{
    struct recorder *recorder = HEAP_NEW(NULL, struct recorder);
    recorder->store = store;
    recorder->encoded[0] = recorder->encoded[1] = writer_growing(NULL);
    query_run(store, "begin_writing", NULL);
    slots_declare(store);
    slots_load(store, &recorder->slots);
    int64_t run_id = insert_run(store, description);
    if (!store->failed) {
        /* Before the commit, so that nobody ever sees the run without its lock. */
        recorder->run_id = run_id;
        presence_set(store, run_id, true);
    }
    if (store_end(store, error))
        return recorder;
    recorder_destroy(recorder);
    return NULL;
}

void recorder_destroy(struct recorder *recorder)
{
    if (!recorder)
        return;
    presence_set(recorder->store, recorder->run_id, false);
    arena_release(&recorder->lasting);
    arena_release(&recorder->waiting);
    ARRAY_RELEASE(&recorder->stage_names);
    ARRAY_RELEASE(&recorder->totals);
    ARRAY_RELEASE(&recorder->intervals);
    ARRAY_RELEASE(&recorder->pending);
    writer_release(&recorder->encoded[0]);
    writer_release(&recorder->encoded[1]);
    heap_free(recorder);
}

int64_t recorder_run_id(const struct recorder *recorder)
{
    return recorder->run_id;
}

void recorder_server_kind(struct recorder *recorder, const char *kind)
{
    QUEUE(recorder, "set_server_kind", TEXT(kind));
}

void recorder_shard(struct recorder *recorder, const struct shard *shard)
{
    QUEUE(recorder, "put_shard", SHARD_VALUES(shard));
}

static void end_stage(struct recorder *recorder, double elapsed)
{
    if (recorder->stage_names.count > 0)
        QUEUE(recorder, "end_stage", INTEGER(recorder->stage_names.count - 1), REAL(elapsed));
}

int recorder_stage(struct recorder *recorder, const struct stage *stage)
{
    assert(stage->name && *stage->name);
    end_stage(recorder, stage->start);
    int number = (int)recorder->stage_names.count;
    ARRAY_PUSH(NULL, &recorder->stage_names, arena_copy_text(&recorder->lasting, stage->name));
    QUEUE(recorder, "insert_stage", INTEGER(number), TEXT(stage->name), REAL(stage->start),
          REAL(stage->end), INTEGER(stage->clients), INTEGER(stage->warm_up),
          INTEGER(stage->drain));
    return number;
}

void recorder_counters(struct recorder *recorder, const struct counter_sample *sample)
{
    QUEUE(recorder, "insert_sample", REAL(sample->elapsed),
          TEXT(slots_encode(&recorder->slots, sample->value, &recorder->encoded[0])),
          TEXT(slots_encode(&recorder->slots, sample->client_max, &recorder->encoded[1])));
}

static void add_timings(struct timings *into, const struct timings *from)
{
    into->succeeded += from->succeeded;
    into->failed += from->failed;
    histogram_merge(&into->durations, &from->durations);
    histogram_merge(&into->own_shares, &from->own_shares);
}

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
    add_timings(&recorder->totals.items[i].timings, timings);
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
          REAL(histogram_percentile_ms(&timings->own_shares, 95)));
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
          encode_histogram(&interval->timings.own_shares, &recorder->encoded[1]));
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
    if (timings->succeeded == 0 && timings->failed == 0)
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
    add_timings(&interval->timings, timings);
    add_to_total(recorder, WHOLE_RUN, interval->operation, timings);
    add_to_total(recorder, recorder->stage_names.items[stage], interval->operation, timings);
}

void recorder_checkpoint(struct recorder *recorder, const struct visit *visit,
                         const struct ledger *ledger)
{
    double values[COUNTER_COUNT];
    for (enum counter counter = 0; counter < COUNTER_COUNT; counter++) {
        bool in_ledger = counter_table[counter].scope == SCOPE_CLIENT;
        values[counter] = in_ledger ? (double)ledger_get(ledger, counter) : NAN;
    }
    recorder_checkpoint_values(recorder, visit, values);
}

void recorder_checkpoint_values(struct recorder *recorder, const struct visit *visit,
                                const double values[COUNTER_COUNT])
{
    QUEUE(recorder, "insert_checkpoint", REAL(visit->elapsed), INTEGER(visit->client),
          INTEGER(visit->lap), TEXT(visit->place),
          TEXT(slots_encode(&recorder->slots, values, &recorder->encoded[0])));
}

void recorder_frame(struct recorder *recorder, const struct visit *visit, const void *png,
                    size_t size)
{
    QUEUE(recorder, "put_frame", REAL(visit->elapsed), INTEGER(visit->client), INTEGER(visit->lap),
          TEXT(visit->place), BLOB(png, size));
}

void recorder_event(struct recorder *recorder, const struct run_event *event)
{
    QUEUE(recorder, "insert_event", REAL(event->elapsed), INTEGER(event->client), TEXT(event->kind),
          TEXT(event->detail ? event->detail : ""), INTEGER(event->failure));
}

void recorder_drain(struct recorder *recorder, const struct counter_sample *sample, bool collected)
{
    QUEUE(recorder, "insert_drain", REAL(sample->elapsed), INTEGER(collected),
          TEXT(slots_encode(&recorder->slots, sample->value, &recorder->encoded[0])));
}

static bool write_pending(struct recorder *recorder, struct error *error)
{
    for (size_t i = 0; i < recorder->intervals.count; i++)
        queue_interval(recorder, &recorder->intervals.items[i]);
    for (size_t i = 0; i < recorder->totals.count; i++)
        queue_total(recorder, &recorder->totals.items[i]);
    query_run(recorder->store, "begin_writing", NULL);
    for (size_t i = 0; i < recorder->pending.count; i++)
        query_run(recorder->store, recorder->pending.items[i].name,
                  recorder->pending.items[i].values);
    if (!store_end(recorder->store, error))
        return false;
    recorder->pending.count = 0;
    arena_release(&recorder->waiting);
    return true;
}

bool recorder_commit(struct recorder *recorder, double elapsed, int64_t unix_time,
                     struct error *error)
{
    QUEUE(recorder, "set_progress", REAL(elapsed), INTEGER(unix_time));
    return write_pending(recorder, error);
}

bool recorder_finish(struct recorder *recorder, double elapsed, enum run_status status,
                     const char *reason, struct error *error)
{
    end_stage(recorder, elapsed);
    QUEUE(recorder, "finish_run", REAL(elapsed), TEXT(run_status_names[status]), TEXT(reason));
    return write_pending(recorder, error);
}
