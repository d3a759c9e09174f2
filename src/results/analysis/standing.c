#include "results/analysis/standing.h"

const char *const standing_names[] = {"passed", "running",   "interrupted", "inconclusive",
                                      "failed", "untrusted", "abandoned"};

/* Any other verdict is required only if the scenario says so, and fails the run when it fails. */
static const struct rule {
    const char *verdict;
    enum standing on_failure;
} always_required[] = {
    {VERDICT_GENERATOR, STANDING_UNTRUSTED},
    {VERDICT_SHARDS, STANDING_UNTRUSTED},
    /* The fault can be the server's, the accounts' or the bot's. */
    {VERDICT_WORKLOAD, STANDING_INCONCLUSIVE},
    {VERDICT_SERVER_ALIVE, STANDING_FAILED},
    {VERDICT_CAPACITY, STANDING_FAILED},
    {VERDICT_LANDBLOCKS, STANDING_FAILED},
};

static const struct rule *rule_of(const struct verdict *verdict)
{
    for (size_t i = 0; i < COUNT_OF(always_required); i++)
        if (strcmp(always_required[i].verdict, verdict->name) == 0)
            return &always_required[i];
    return NULL;
}

static bool is_among(const char *name, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}

/* A run that plants a leak is there to show that the leak is found. */
static bool must_find_leak(const struct verdict *verdict, const char *planted_leak)
{
    if (!planted_leak)
        return false;
    bool in_server = strcmp(planted_leak, PLANTED_SERVER_LEAK) == 0;
    return strcmp(verdict->name, in_server ? VERDICT_SERVER_LEAKS : VERDICT_CLIENT_LEAKS) == 0;
}

bool verdict_is_required(const struct verdict *verdict, const struct run *run)
{
    const struct run_description *about = &run->description;
    return rule_of(verdict) || must_find_leak(verdict, about->planted_leak) ||
           is_among(verdict->name, about->thresholds, about->threshold_count) ||
           is_among(verdict->name, about->required, about->required_count);
}

static enum standing standing_of_verdict(const struct verdict *verdict, const struct run *run)
{
    enum standing standing = STANDING_PASSED;
    if (verdict->outcome == OUTCOME_FAIL)
        standing = rule_of(verdict) ? rule_of(verdict)->on_failure : STANDING_FAILED;
    else if (verdict->outcome == OUTCOME_INCONCLUSIVE && verdict_is_required(verdict, run))
        standing = STANDING_INCONCLUSIVE;
    /* What an unfinished run lacks is put down to its being unfinished. */
    return standing == STANDING_INCONCLUSIVE && run->status != RUN_FINISHED ? STANDING_PASSED
                                                                            : standing;
}

enum standing standing_of(const struct run *run, const struct findings *findings)
{
    static const enum standing of_status[] = {[RUN_RUNNING] = STANDING_RUNNING,
                                              [RUN_FINISHED] = STANDING_PASSED,
                                              [RUN_INTERRUPTED] = STANDING_INTERRUPTED,
                                              [RUN_FAILED] = STANDING_ABANDONED};
    enum standing standing = of_status[run->status];
    if (standing == STANDING_PASSED && findings->verdicts.count == 0)
        return STANDING_INCONCLUSIVE;
    for (size_t i = 0; i < findings->verdicts.count; i++)
        standing = MAX(standing, standing_of_verdict(&findings->verdicts.items[i], run));
    return standing;
}

const struct verdict *standing_cause(const struct run *run, const struct findings *findings)
{
    enum standing standing = standing_of(run, findings);
    const struct verdict *cause = NULL;
    for (size_t i = 0; standing != STANDING_PASSED && i < findings->verdicts.count; i++) {
        const struct verdict *verdict = &findings->verdicts.items[i];
        if (standing_of_verdict(verdict, run) == standing &&
            (!cause || (verdict->outcome == OUTCOME_FAIL && cause->outcome != OUTCOME_FAIL)))
            cause = verdict;
    }
    return cause;
}

enum exit_code standing_exit_code(enum standing standing)
{
    if (standing == STANDING_PASSED)
        return EXIT_PASSED;
    return standing == STANDING_FAILED ? EXIT_VERDICT_FAILED : EXIT_RUN_FAILED;
}

static bool falls_short(const struct findings *findings, const char *name)
{
    const struct verdict *verdict = findings_verdict(findings, name);
    return verdict && verdict->outcome != OUTCOME_PASS;
}

enum flaw flaw_of(const struct run *run, const struct findings *findings)
{
    if (run_lone_shard(&run->description) || falls_short(findings, VERDICT_SHARDS))
        return FLAW_SHARDS;
    if (run->status != RUN_FINISHED)
        return FLAW_UNFINISHED;
    if (standing_of(run, findings) == STANDING_UNTRUSTED)
        return FLAW_GENERATOR;
    bool cut_short = findings_verdict(findings, VERDICT_ABORT_WHEN);
    return cut_short || falls_short(findings, VERDICT_WORKLOAD) ? FLAW_WORKLOAD : FLAW_NONE;
}

const char *flaw_reason(enum flaw flaw)
{
    static const char *const reasons[] = {
        [FLAW_NONE] = "",
        [FLAW_UNFINISHED] = "did not finish",
        [FLAW_SHARDS] = "did not have all the shards of a run together",
        [FLAW_GENERATOR] = "failed the generator verdict",
        [FLAW_WORKLOAD] = "did not do the work that was asked for",
    };
    return reasons[flaw];
}

enum standing standing_of_trial(const struct trial *trial)
{
    if (trial->unlike || trial->standing > STANDING_FAILED)
        return STANDING_INCONCLUSIVE;
    if (trial->standing == STANDING_FAILED || (trial->worse && !trial->unjudged))
        return STANDING_FAILED;
    return trial->unjudged || trial->standing != STANDING_PASSED ? STANDING_INCONCLUSIVE
                                                                 : STANDING_PASSED;
}
