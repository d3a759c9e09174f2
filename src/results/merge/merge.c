/* Writes the merged run through the recorder, as a run on one machine is written. */

#include <stdlib.h>

#include "base/text.h"
#include "results/analysis/judge.h"
#include "results/merge/merge_local.h"
#include "results/store/replay.h"

/* Each shard notices a lost server for itself, and one loss is one event. */
#define SAME_OUTAGE_SECONDS 60.0

struct merge *merge_create(char *const *paths, size_t count, struct error *error)
{
    struct merge *merge = HEAP_NEW(NULL, struct merge);
    if (!pieces_gather(merge, paths, count, error)) {
        merge_destroy(merge);
        return NULL;
    }
    pieces_align(merge);
    pieces_compare(merge);
    return merge;
}

void merge_destroy(struct merge *merge)
{
    if (!merge)
        return;
    for (size_t i = 0; i < merge->pieces.count; i++)
        record_release(&merge->pieces.items[i].record);
    for (size_t i = 0; i < merge->stores.count; i++)
        store_close(merge->stores.items[i]);
    ARRAY_RELEASE(&merge->pieces);
    ARRAY_RELEASE(&merge->stores);
    ARRAY_RELEASE(&merge->remarks);
    arena_release(&merge->arena);
    heap_free(merge);
}

const char *merge_remark(const struct merge *merge, size_t index)
{
    return index < merge->remarks.count ? merge->remarks.items[index] : NULL;
}

/* Those of the shard that got furthest; of equals, the one whose clock was nearest. */
static void record_stages(const struct merge *merge, struct recorder *recorder)
{
    const struct piece *best = merge->pieces.items;
    for (const struct piece *piece = best; piece < merge->pieces.items + merge->pieces.count;
         piece++)
        if (piece->record.stages.count > best->record.stages.count ||
            (piece->record.stages.count == best->record.stages.count &&
             piece->shard.clock_behind == 0))
            best = piece;
    for (size_t i = 0; i < best->record.stages.count; i++) {
        struct stage stage = best->record.stages.items[i];
        stage.start = i ? stage.start + best->shift : 0;
        stage.end += best->shift;
        recorder_stage(recorder, &stage);
    }
}

struct placed_interval {
    const struct piece *piece;
    const struct interval *interval;
    double start;
};

static int by_start(const void *a, const void *b)
{
    const struct placed_interval *first = a, *second = b;
    return COMPARE(first->start, second->start);
}

/* In the order of time, so that the recorder joins the shards' intervals as it joins workers'. */
static void record_timings(const struct merge *merge, struct recorder *recorder)
{
    ARRAY(struct placed_interval) all = {0};
    ARRAY_RESERVE(NULL, &all, 1);
    for (size_t i = 0; i < merge->pieces.count; i++) {
        const struct piece *piece = &merge->pieces.items[i];
        for (size_t j = 0; j < piece->record.intervals.count; j++) {
            const struct interval *interval = &piece->record.intervals.items[j];
            ARRAY_PUSH(NULL, &all,
                       (struct placed_interval){piece, interval, interval->start + piece->shift});
        }
    }
    qsort(all.items, all.count, sizeof *all.items, by_start);
    for (const struct placed_interval *placed = all.items; placed < all.items + all.count;
         placed++) {
        const struct interval *interval = placed->interval;
        struct timings timings = {0};
        interval_add_to(interval, &timings);
        recorder_timings(recorder, (int)interval->stage,
                         placed->piece->record.operations.items[interval->operation], placed->start,
                         interval->end + placed->piece->shift, &timings);
    }
    ARRAY_RELEASE(&all);
}

static void record_steps(const struct merge *merge, struct recorder *recorder)
{
    for (size_t i = 0; i < merge->pieces.count; i++)
        for (size_t j = 0; j < merge->pieces.items[i].record.steps.count; j++)
            recorder_steps(recorder, &merge->pieces.items[i].record.steps.items[j]);
}

struct chronicle {
    struct recorder *recorder;
    int shard;
    ARRAY(double) outages;
    size_t earlier_outages; /* of the shards before this one */
};

static void record_event(void *context, const struct run_event *event)
{
    struct chronicle *chronicle = context;
    if (strcmp(event->kind, EVENT_SERVER_LOST) == 0) {
        for (size_t i = 0; i < chronicle->earlier_outages; i++)
            if (fabs(chronicle->outages.items[i] - event->elapsed) < SAME_OUTAGE_SECONDS)
                return;
        ARRAY_PUSH(NULL, &chronicle->outages, event->elapsed);
    }
    struct run_event copy = *event;
    char detail[2048] = "";
    if (event->client == EVENT_NO_CLIENT) {
        text_append(detail, sizeof detail, "shard %d: %s", chronicle->shard, event->detail);
        copy.detail = detail;
    }
    recorder_event(chronicle->recorder, &copy);
}

/* A commit for each shard, since a night's checkpoints are too many to keep waiting. */
static bool record_details(const struct merge *merge, struct recorder *recorder, int64_t now,
                           struct error *error)
{
    for (size_t i = 0; i < merge->remarks.count; i++)
        recorder_event(recorder, &(struct run_event){0, EVENT_NO_CLIENT, "shards-differ",
                                                     merge->remarks.items[i], false});
    if (merge->other_server)
        recorder_event(recorder, &(struct run_event){0, EVENT_NO_CLIENT, EVENT_SERVERS_DIFFER,
                                                     merge->other_server, false});
    struct chronicle chronicle = {.recorder = recorder};
    bool good = true;
    for (size_t i = 0; good && i < merge->pieces.count; i++) {
        const struct piece *piece = &merge->pieces.items[i];
        chronicle.shard = piece->shard.number;
        chronicle.earlier_outages = chronicle.outages.count;
        good =
            replay_run(piece->store, piece->record.run.id,
                       &(struct replay){recorder, piece->shift, &chronicle, record_event}, error) &&
            recorder_commit(recorder, merge->duration, now, error);
    }
    ARRAY_RELEASE(&chronicle.outages);
    return good;
}

static bool record_inspection(const struct merge *merge, struct recorder *recorder,
                              struct error *error)
{
    struct inspection_taken taken = {0};
    bool loaded = true;
    for (size_t i = 0; loaded && i < merge->pieces.count; i++) {
        const struct piece *piece = &merge->pieces.items[i];
        struct record record = {0};
        loaded = record_load(&record, piece->store, piece->record.run.id,
                             RECORD_INSPECTION | RECORD_STACKS, 0, error);
        if (loaded)
            inspection_replay(&record.inspection, recorder, piece->shift, &taken);
        record_release(&record);
    }
    return loaded;
}

/* The run ended as its worst shard did. The status comes last, after the verdicts, so that a merge
 * that is killed leaves an interrupted run, and can be done again. */
static bool finish(const struct merge *merge, struct store *store, struct recorder *recorder,
                   struct error *error)
{
    enum run_status status = RUN_FINISHED;
    char reason[1024] = "";
    for (size_t i = 0; i < merge->pieces.count; i++) {
        const struct piece *piece = &merge->pieces.items[i];
        const struct run *run = &piece->record.run;
        recorder_shard(recorder, &piece->shard);
        if (run->status > status || (run->reason && !*reason)) {
            status = MAX(status, run->status);
            *reason = '\0';
            text_append(reason, sizeof reason, "shard %d: %s", piece->shard.number,
                        run->reason ? run->reason : run_status_names[run->status]);
        }
    }
    int count = merge->pieces.items->shard.count;
    if (merge->pieces.count < (size_t)count) {
        status = RUN_FAILED;
        text_append(reason, sizeof reason, "%sit has only %zu of its %d shards",
                    *reason ? "; and " : "", merge->pieces.count, count);
    }
    return recorder_finish(recorder, merge->duration, RUN_RUNNING, NULL, error) &&
           judge_run(store, recorder_run_id(recorder), error) &&
           recorder_finish(recorder, merge->duration, status, *reason ? reason : NULL, error);
}

bool merge_write(struct merge *merge, struct store *store, int64_t now, int64_t *run_id,
                 struct error *error)
{
    if (!pieces_are_new_to(merge, store, error))
        return false;
    struct run_description about = pieces_describe(merge);
    struct recorder *recorder = recorder_create(store, &about, error);
    if (!recorder)
        return false;
    *run_id = recorder_run_id(recorder);
    record_stages(merge, recorder);
    record_timings(merge, recorder);
    record_steps(merge, recorder);
    bool written = pieces_record_counters(merge, recorder, error) &&
                   record_inspection(merge, recorder, error) &&
                   record_details(merge, recorder, now, error) &&
                   finish(merge, store, recorder, error);
    recorder_destroy(recorder);
    return written;
}
