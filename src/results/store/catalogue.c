#include "results/store/catalogue.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/moment.h"
#include "base/text.h"
#include "results/store/catalogue_local.h"

const char *const run_status_names[] = {"running", "finished", "interrupted", "failed"};

static void load_meta(struct store *store, struct arena *arena, struct run *run)
{
    ARRAY(struct meta_pair) pairs = {0};
    sqlite3_stmt *query = query_start(store, "select_meta", VALUES(INTEGER(run->id)));
    while (query_next(store, query))
        ARRAY_PUSH(NULL, &pairs,
                   (struct meta_pair){column_copy(query, 0, arena), column_copy(query, 1, arena)});
    run->description.meta = arena_copy(arena, pairs.items, pairs.count, sizeof *pairs.items);
    run->description.meta_count = pairs.count;
    ARRAY_RELEASE(&pairs);
}

static const char *const *load_demands(struct store *store, struct arena *arena, int64_t run_id,
                                       const char *kind, size_t *count)
{
    ARRAY(const char *) texts = {0};
    sqlite3_stmt *query = query_start(store, "select_demands", VALUES(INTEGER(run_id), TEXT(kind)));
    while (query_next(store, query))
        ARRAY_PUSH(NULL, &texts, column_copy(query, 0, arena));
    const char *const *copy = arena_copy(arena, texts.items, texts.count, sizeof *texts.items);
    *count = texts.count;
    ARRAY_RELEASE(&texts);
    return copy;
}

static void load_shards(struct store *store, struct arena *arena, struct run *run)
{
    ARRAY(struct shard) shards = {0};
    sqlite3_stmt *query = query_start(store, "select_shards", VALUES(INTEGER(run->id)));
    while (query_next(store, query)) {
        struct shard shard = {
            .number = sqlite3_column_int(query, 0),
            .count = sqlite3_column_int(query, 1),
            .clients = sqlite3_column_int(query, 2),
            .start_at = column_real(query, 3),
            .lead = column_seconds(store, query, 4),
            .own_standin = sqlite3_column_int(query, 5),
            .late = column_real(query, 6),
            .server_clock = column_real(query, 7),
            .merged = sqlite3_column_int(query, 8),
            .clock_behind = column_real(query, 9),
            .ended_early = sqlite3_column_int(query, 10),
            .generator_failed = sqlite3_column_int(query, 11),
        };
        if (shard.number < 1 || shard.number > shard.count || shard.count > MOST_SHARDS ||
            shard.clients < 0 || shard.clients > INT32_MAX / MOST_SHARDS ||
            fabs(shard.start_at) > LATEST_UNIX_TIME)
            store_fail_damaged(store, "a shard");
        ARRAY_PUSH(NULL, &shards, shard);
    }
    run->description.shards = arena_copy(arena, shards.items, shards.count, sizeof *shards.items);
    run->description.shard_count = shards.count;
    ARRAY_RELEASE(&shards);
}

struct run run_from_row(struct store *store, sqlite3_stmt *query, struct arena *arena)
{
    struct run run = {
        .id = sqlite3_column_int64(query, 0),
        .status = column_choice(store, query, 1, run_status_names, COUNT_OF(run_status_names)),
        .reason = column_copy_or_null(query, 2, arena),
        .duration = column_seconds(store, query, 3),
        .pruned = sqlite3_column_int(query, 4),
        .description.scenario = column_copy(query, 5, arena),
        .description.label = column_copy_or_null(query, 6, arena),
        .description.testbed = column_copy_or_null(query, 7, arena),
        .description.started_at = sqlite3_column_int64(query, 8),
        .description.seed = sqlite3_column_int64(query, 9),
        .description.clients = sqlite3_column_int(query, 10),
        .description.virtual_time = sqlite3_column_int(query, 11),
        .description.planted_leak = column_copy_or_null(query, 12, arena),
        .description.server_kind = column_copy(query, 13, arena),
        .description.server_address = column_copy_or_null(query, 14, arena),
        .description.server_version = column_copy_or_null(query, 15, arena),
        .description.scenario_fingerprint = column_copy_or_null(query, 16, arena),
        .description.world_fingerprint = column_copy_or_null(query, 17, arena),
        .description.binary_fingerprint = column_copy_or_null(query, 18, arena),
        .description.host_fingerprint = column_copy_or_null(query, 19, arena),
        .description.host = column_copy_or_null(query, 20, arena),
        .description.world_kind = column_copy(query, 21, arena),
        .description.world_variant = column_copy_or_null(query, 22, arena),
    };
    if (run.status == RUN_RUNNING && presence_was_gone(store, run.id)) {
        run.status = RUN_INTERRUPTED;
        run.reason = KILLED_REASON;
    }
    struct run_description *about = &run.description;
    about->thresholds = load_demands(store, arena, run.id, "threshold", &about->threshold_count);
    about->required = load_demands(store, arena, run.id, "required", &about->required_count);
    sqlite3_stmt *profiler = query_start(store, "select_profiler", VALUES(INTEGER(run.id)));
    while (query_next(store, profiler))
        about->profiler = column_copy_or_null(profiler, 0, arena);
    load_meta(store, arena, &run);
    load_shards(store, arena, &run);
    return run;
}

bool run_was_killed(const struct run *run)
{
    return run->reason && strcmp(run->reason, KILLED_REASON) == 0;
}

bool catalogue_load(struct catalogue *catalogue, struct store *store, struct error *error)
{
    query_run(store, "begin_reading", NULL);
    sqlite3_stmt *query = query_start(store, "select_runs", VALUES(INTEGER(1), INTEGER(INT64_MAX)));
    while (query_next(store, query))
        ARRAY_PUSH(NULL, &catalogue->runs, run_from_row(store, query, &catalogue->arena));
    return store_end(store, error);
}

void catalogue_release(struct catalogue *catalogue)
{
    arena_release(&catalogue->arena);
    ARRAY_RELEASE(&catalogue->runs);
}

/* The one run that the word names by number or by age, or NULL. */
static const struct run *find_single(const struct catalogue *catalogue, const char *name)
{
    size_t count = catalogue->runs.count;
    if (strcmp(name, "latest") == 0)
        return &catalogue->runs.items[count - 1];
    if (strcmp(name, "previous") == 0 && count > 1)
        return &catalogue->runs.items[count - 2];
    for (size_t i = 0; i < count; i++) {
        char id[24];
        snprintf(id, sizeof id, "%" PRId64, catalogue->runs.items[i].id);
        if (strcmp(id, name) == 0)
            return &catalogue->runs.items[i];
    }
    return NULL;
}

static bool take_prefix(const char **name, const char *prefix)
{
    bool has_it = text_starts(*name, prefix);
    *name += has_it ? strlen(prefix) : 0;
    return has_it;
}

static bool has_label(const struct run *run, const char *name)
{
    return run->description.label && strcmp(run->description.label, name) == 0;
}

bool catalogue_select(struct catalogue *catalogue, const struct store *store, const char *name,
                      struct error *error)
{
    if (!catalogue->runs.items || catalogue->runs.count == 0)
        return error_input(error, "%s holds no runs; portalstorm run makes one", store->path);
    bool by_label = take_prefix(&name, "label:");
    bool by_id = !by_label && take_prefix(&name, "id:");
    const struct run *single = by_label ? NULL : find_single(catalogue, name);
    for (size_t i = 0; single && !by_id && i < catalogue->runs.count; i++) {
        const struct run *run = &catalogue->runs.items[i];
        if (run != single && has_label(run, name))
            return error_input(error,
                               "in %s, \"%s\" names run %" PRId64
                               " and is also the label of run %" PRId64 "; write id:%" PRId64
                               " or label:%s",
                               store->path, name, single->id, run->id, single->id, name);
    }
    struct suggestion suggestion = {.word = name};
    size_t kept = 0;
    for (size_t i = 0; i < catalogue->runs.count; i++) {
        const struct run *run = &catalogue->runs.items[i];
        const char *label = run->description.label;
        if (single || by_id ? run == single : has_label(run, name))
            catalogue->runs.items[kept++] = *run;
        else if (label && name[strspn(name, "0123456789")])
            suggestion_offer(&suggestion, label);
    }
    catalogue->runs.count = kept;
    if (kept > 0)
        return true;
    if (suggestion.best)
        return error_input(error, "%s has no run \"%s\"; did you mean \"%s\"?", store->path, name,
                           suggestion.best);
    return error_input(error, "%s has no run \"%s\"; portalstorm runs lists their ids and labels",
                       store->path, name);
}

bool catalogue_prune(struct store *store, int64_t run_id, struct error *error)
{
    static const char *const steps[] = {"prune_samples",    "prune_checkpoints", "prune_intervals",
                                        "prune_frames",     "prune_evidence",    "prune_calls",
                                        "prune_call_times", "prune_heap",        "mark_pruned"};
    query_run(store, "begin_writing", NULL);
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        query_run(store, steps[i], VALUES(INTEGER(run_id)));
    query_run(store, "shrink", NULL);
    return store_end(store, error);
}
