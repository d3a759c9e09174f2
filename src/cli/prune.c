#include <inttypes.h>
#include <time.h>

#include "cli/results.h"
#include "results/analysis/judge.h"
#include "results/analysis/quantity.h"
#include "results/merge/merge.h"

#define DEFAULT_AGE_SECONDS (30 * 86400.0)

struct policy {
    double older_than; /* seconds */
    int64_t keep;      /* the newest runs of each scenario */
    bool dry_run;
};

static bool read_policy(const struct arguments *arguments, struct policy *policy,
                        struct error *error)
{
    *policy =
        (struct policy){.older_than = arguments_text(arguments, "keep") ? 0 : DEFAULT_AGE_SECONDS,
                        .keep = 1,
                        .dry_run = arguments_text(arguments, "dry-run") != NULL};
    return arguments_duration(arguments, "older-than", &policy->older_than, error) &&
           arguments_integer(arguments, "keep", 0, INT32_MAX, &policy->keep, error);
}

static bool is_due(const struct catalogue *catalogue, size_t index, const struct policy *policy)
{
    const struct run *run = &catalogue->runs.items[index];
    if (run->pruned || run->status == RUN_RUNNING ||
        (double)time(NULL) - (double)run->description.started_at < policy->older_than)
        return false;
    int64_t newer = 0;
    for (size_t i = index + 1; i < catalogue->runs.count; i++)
        newer +=
            strcmp(catalogue->runs.items[i].description.scenario, run->description.scenario) == 0;
    return newer >= policy->keep;
}

/* A merge needs the detail. Only this database can show that there has been one. */
static bool awaits_merge(const struct catalogue *catalogue, const struct run *run)
{
    const struct shard *shard = run_lone_shard(&run->description);
    if (!shard || isnan(shard->start_at))
        return false;
    for (size_t i = 0; i < catalogue->runs.count; i++)
        if (merge_holds(&catalogue->runs.items[i], &run->description, (size_t)shard->count))
            return false;
    return true;
}

static bool prune_due(struct store *store, const struct catalogue *catalogue,
                      const struct policy *policy, struct error *error)
{
    size_t count = 0;
    size_t spared = 0;
    for (size_t i = 0; i < catalogue->runs.count; i++) {
        int64_t id = catalogue->runs.items[i].id;
        if (!is_due(catalogue, i, policy))
            continue;
        if (awaits_merge(catalogue, &catalogue->runs.items[i])) {
            spared++;
            continue;
        }
        /* A run that was killed has no stored verdicts yet, and they need its detail. */
        if (policy->dry_run)
            printf("run %" PRId64 "\n", id);
        else if (!judge_run(store, id, error) || !catalogue_prune(store, id, error))
            return false;
        count++;
    }
    printf("%s the detail of %zu run%s of %zu. Verdicts, latencies, events and figures stay.\n",
           policy->dry_run ? "Would drop" : "Dropped", count, plural((double)count),
           catalogue->runs.count);
    if (spared > 0)
        printf("Spared %zu shard%s whose merged run is not in this database.\n", spared,
               plural((double)spared));
    return true;
}

static int prune(const struct arguments *arguments)
{
    struct results results;
    struct catalogue catalogue = {0};
    struct policy policy;
    struct error error;
    bool done = results_open(&results, arguments, &error) &&
                read_policy(arguments, &policy, &error) &&
                catalogue_load(&catalogue, results.store, &error) &&
                prune_due(results.store, &catalogue, &policy, &error);
    catalogue_release(&catalogue);
    results_close(&results);
    return done ? EXIT_PASSED : error_report(&error);
}

static const struct flag flags[] = {
    DATABASE_FLAG,
    {"older-than", "TIME", "Only runs that began this long ago (default: 30d, or any with --keep)",
     NULL},
    {"keep", "N", "Spare the newest N runs of each scenario (default: 1)", NULL},
    {"dry-run", NULL, "List the runs, and drop nothing", NULL},
    {0},
};

const struct command command_prune = {
    .name = "prune",
    .operands = "",
    .summary = "Drop the detail of old runs, and keep what trend and compare need",
    .flags = flags,
    .run = prune,
};
