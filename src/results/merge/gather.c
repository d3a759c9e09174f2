/* Finds the shards in the databases that were named, and refuses what does not belong. */

#include <inttypes.h>
#include <stdlib.h>

#include "base/moment.h"
#include "results/analysis/assessment.h"
#include "results/merge/merge_local.h"

/* The longest that a scenario can ask for, with its first login and its logoff. */
#define LONGEST_SHARD_SECONDS (31 * 86400.0)

/* What shows two shards to be of different runs, or NULL. */
static const char *disagreement(const struct run_description *a, const struct run_description *b)
{
    if (!a->scenario_fingerprint || !b->scenario_fingerprint ||
        strcmp(a->scenario_fingerprint, b->scenario_fingerprint) != 0)
        return "scenario or its settings";
    if (a->shards->count != b->shards->count)
        return "number of shards";
    return a->shards->start_at == b->shards->start_at ? NULL : "start time";
}

static bool check_alone(const struct run *run, struct error *error)
{
    if (run->status == RUN_RUNNING)
        return error_input(error, "it is still running; merge when it has ended");
    if (run->pruned)
        return error_input(error, "it has been pruned, and a merge needs its histograms");
    if (isnan(run->description.shards->start_at))
        return error_input(error, "it ran without --start-at, so nothing ties it to other shards; "
                                  "run them all with the same one");
    return run->duration + run->description.shards->lead < LONGEST_SHARD_SECONDS ||
           error_input(error, "it is damaged (its length makes no sense); restore it from a copy");
}

static bool check_against(const struct run *run, const struct piece *other, struct error *error)
{
    const struct run_description *about = &run->description;
    const struct run_description *others = piece_description(other);
    const char *subject = disagreement(about, others);
    if (subject)
        return error_input(
            error,
            "it is of another run than %s, since the %s differs (%.100s, %d shards, %s; against "
            "%.100s, %d shards, %s); name the databases of one run",
            store_path(other->store), subject, about->scenario, about->shards->count,
            moment_text(about->shards->start_at).text, others->scenario, others->shards->count,
            moment_text(others->shards->start_at).text);
    return about->shards->number != other->shard.number ||
           error_input(error,
                       "shard %d is there twice, here and as run %" PRId64 " of %s; name each once",
                       other->shard.number, other->record.run.id, store_path(other->store));
}

static bool load_piece(struct piece *piece, const struct run *run, struct error *error)
{
    struct findings findings = {0};
    bool loaded = assessment_load_findings(&findings, piece->store, run->id, error) &&
                  record_load(&piece->record, piece->store, run->id,
                              RECORD_INTERVALS | RECORD_STEPS, 0, error);
    const struct verdict *generator = findings_verdict(&findings, VERDICT_GENERATOR);
    piece->shard.merged = true;
    piece->shard.ended_early = run->status != RUN_FINISHED || run->reason;
    piece->shard.generator_failed = generator && generator->outcome == OUTCOME_FAIL;
    findings_release(&findings);
    for (size_t i = 0; loaded && i < piece->record.stages.count; i++)
        if (!*piece->record.stages.items[i].name)
            return error_input(error,
                               "%s: it is damaged (a stage has no name); restore it from a copy",
                               store_path(piece->store));
    return loaded;
}

static bool add_piece(struct merge *merge, struct store *store, const struct run *run,
                      struct error *error)
{
    bool belongs = check_alone(run, error);
    for (size_t i = 0; belongs && i < merge->pieces.count; i++)
        belongs = check_against(run, &merge->pieces.items[i], error);
    if (!belongs)
        return error_within(error, "%s: run %" PRId64, store_path(store), run->id);
    ARRAY_PUSH(NULL, &merge->pieces, (struct piece){store, .shard = *run->description.shards});
    return load_piece(&merge->pieces.items[merge->pieces.count - 1], run, error);
}

/* A shard that never got past its first login may have been started again. */
static bool was_retried(const struct merge *merge, const struct store *store,
                        const struct shard *shard)
{
    for (size_t i = 0; isnan(shard->late) && i < merge->pieces.count; i++)
        if (merge->pieces.items[i].store == store &&
            merge->pieces.items[i].shard.number == shard->number)
            return true;
    return false;
}

/* A database with no run at all is what a shard leaves that was stopped before its start. */
static bool gather_from(struct merge *merge, struct store *store, struct error *error)
{
    struct catalogue catalogue = {0};
    bool good = catalogue_load(&catalogue, store, error);
    const struct run_description *newest = NULL;
    for (size_t i = catalogue.runs.count; good && i-- > 0;) {
        const struct run *run = &catalogue.runs.items[i];
        const struct shard *shard = run_lone_shard(&run->description);
        if (!shard || (newest && disagreement(&run->description, newest)) ||
            was_retried(merge, store, shard))
            continue;
        newest = &run->description;
        good = add_piece(merge, store, run, error);
    }
    if (good && !newest && catalogue.runs.count > 0)
        good = error_input(error, "%s holds no shard; name the databases of \"run --shard\"",
                           store_path(store));
    catalogue_release(&catalogue);
    return good;
}

static int by_number(const void *a, const void *b)
{
    return ((const struct piece *)a)->shard.number - ((const struct piece *)b)->shard.number;
}

bool pieces_gather(struct merge *merge, char *const *paths, size_t count, struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        struct store *store = store_open(paths[i], STORE_EXISTING, error);
        if (!store)
            return false;
        ARRAY_PUSH(NULL, &merge->stores, store);
        if (!gather_from(merge, store, error))
            return false;
    }
    if (merge->pieces.count == 0)
        return error_input(error, "none of the databases holds a run; see what the shards printed");
    qsort(merge->pieces.items, merge->pieces.count, sizeof *merge->pieces.items, by_number);
    return true;
}

bool merge_holds(const struct run *run, const struct run_description *shard, size_t count)
{
    return run_is_merged(&run->description) && !run_was_killed(run) &&
           run->description.shard_count >= count && !disagreement(&run->description, shard);
}

/* Merged twice, one night would count as two in a trend. */
bool pieces_are_new_to(const struct merge *merge, struct store *store, struct error *error)
{
    struct catalogue catalogue = {0};
    bool good = catalogue_load(&catalogue, store, error);
    for (size_t i = 0; good && i < catalogue.runs.count; i++) {
        const struct run *run = &catalogue.runs.items[i];
        if (merge_holds(run, piece_description(merge->pieces.items), merge->pieces.count))
            good = error_input(error,
                               "%s already has these shards, as run %" PRId64
                               "; see it with portalstorm report, or name another file with --db",
                               store_path(store), run->id);
    }
    catalogue_release(&catalogue);
    return good;
}
