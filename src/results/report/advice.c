#include "results/report/advice.h"

#include <inttypes.h>

#include "results/analysis/standing.h"
#include "results/analysis/threshold.h"

/* In the order in which to mend them: while an earlier one fails, the later ones mean little. */
static const struct remedy {
    const char *verdict;
    const char *if_failed, *if_inconclusive;
} remedies[] = {
    {VERDICT_GENERATOR,
     "Run it again with less to do: fewer --clients, --set render.enabled=false, or a machine of "
     "its own. Until then, trust no latency here.",
     "Run it for longer, so that there are timings to judge."},
    {VERDICT_SHARDS, "Run every shard again, on one server and with one --start-at.",
     "Run every shard again, on one server and with one --start-at."},
    {VERDICT_SERVER_ALIVE, "Read the server's log at the time that the verdict gives.",
     "Run it again; with an operator, the server is watched while nobody is in."},
    {VERDICT_WORKLOAD,
     "Mend what kept the bots from their work; portalstorm check tries the accounts and the world.",
     "Run it for longer, so that the bots get to their steps."},
    {VERDICT_SERVER_ERRORS, "Look at the first ACE frame of each exception, below.",
     "Run it in portalstorm-lab, or give --server-log."},
    {VERDICT_WORLD_CONSISTENT,
     "Run it again with the same --seed, and read the evidence with portalstorm decode.",
     "Run it with more clients in sight of one another."},
    {VERDICT_SERVER_LEAKS,
     "Look for what holds the types that grow; they are named in portalstorm-lab, or with "
     "--server-pid.",
     "Run it with an operator, three drains or more, and for over 31 minutes."},
    {VERDICT_CLIENT_LEAKS,
     "See under \"Client leaks\" which counter grows; a client's leak is portalstorm's or the "
     "bot's.",
     "Run it for as long as the verdict says."},
    {VERDICT_LANDBLOCKS, "Visit the broken landblocks in the game; the map below has them.",
     "Visit the rest with portalstorm run --resume."},
    {VERDICT_CAPACITY, "Loosen the thresholds, or mend the server: it breaks them with one client.",
     "Give the search more time, or thresholds that its steps can judge."},
    {VERDICT_ABORT_WHEN, "See in the charts what led up to the abort.", ""},
};

static bool stands_in_the_way(const struct verdict *verdict, const struct run *run)
{
    return verdict->outcome == OUTCOME_FAIL ||
           (verdict->outcome == OUTCOME_INCONCLUSIVE && run->status == RUN_FINISHED &&
            verdict_is_required(verdict, run));
}

/* NULL if no client failed. */
static const struct event_group *commonest_failure(const struct record *record)
{
    for (size_t i = 0; i < record->event_groups.count; i++)
        if (record->event_groups.items[i].first.failure &&
            record->event_groups.items[i].first.client != EVENT_NO_CLIENT)
            return &record->event_groups.items[i];
    return NULL;
}

static const char *how_to_trace(struct document *document, const struct record *record)
{
    const struct event_group *group = commonest_failure(record);
    if (!group)
        return "";
    return document_text(document,
                         " The commonest failure is %s; to follow a client that met it, run again "
                         "with --seed %" PRId64 " --trace %d.",
                         group->first.kind, record->run.description.seed,
                         client_ordinal(group->first.client));
}

static const char *advise_on_threshold(struct document *document, const struct record *record,
                                       const struct verdict *verdict)
{
    struct threshold threshold;
    struct error error;
    if (!threshold_parse(verdict->name, NULL, &threshold, &error))
        return "See its verdict below.";
    if (verdict->outcome == OUTCOME_INCONCLUSIVE)
        return "Run it for longer or with more clients; or drop the threshold, if this scenario "
               "cannot measure that.";
    if (threshold.statistic >= STATISTIC_RISE)
        return document_text(document, "See when it went wrong: the counters view has %s.",
                             counter_table[threshold.counter].name);
    if (threshold.statistic > STATISTIC_LONGEST)
        return document_text(document, "See under \"Failures\" what was refused or unanswered.%s",
                             how_to_trace(document, record));
    bool on_ace = strcmp(record->run.description.server_kind, "standin") != 0;
    return document_text(
        document, "See in the chart of %s whether it was slow all along, or only at times.%s",
        threshold.operation,
        on_ace ? " A run with --profile names the functions in which ACE spent that time." : "");
}

static void advise(struct document *document, const struct verdict *verdict, const char *advice)
{
    document_fact(document, document_text(document, "%s", verdict->name), advice);
}

static bool has_remedy(const struct verdict *verdict)
{
    for (size_t i = 0; i < COUNT_OF(remedies); i++)
        if (strcmp(remedies[i].verdict, verdict->name) == 0)
            return true;
    return false;
}

static void advise_on_verdicts(struct document *document, const struct assessment *assessment)
{
    const struct record *record = &assessment->record;
    const struct findings *findings = &assessment->findings;
    for (const struct remedy *remedy = remedies; remedy < remedies + COUNT_OF(remedies); remedy++) {
        const struct verdict *verdict = findings_verdict(findings, remedy->verdict);
        if (!verdict || !stands_in_the_way(verdict, &record->run))
            continue;
        bool traceable = strcmp(remedy->verdict, VERDICT_WORKLOAD) == 0;
        advise(document, verdict,
               verdict->outcome != OUTCOME_FAIL
                   ? remedy->if_inconclusive
                   : document_text(document, "%s%s", remedy->if_failed,
                                   traceable ? how_to_trace(document, record) : ""));
    }
    for (size_t i = 0; i < findings->verdicts.count; i++) {
        const struct verdict *verdict = &findings->verdicts.items[i];
        if (!has_remedy(verdict) && stands_in_the_way(verdict, &record->run))
            advise(document, verdict, advise_on_threshold(document, record, verdict));
    }
}

static const char *advise_on_pass(const struct run *run)
{
    if (run_lone_shard(&run->description))
        return "Join it with the other shards, by portalstorm merge.";
    if (strcmp(run->description.server_kind, "standin") == 0)
        return "This was the stand-in. To load ACE, put portalstorm-lab ACE_DIR before the "
               "command, "
               "or give it --server.";
    return "To hear of a regression, run it every night and ask portalstorm trend; to judge a "
           "change to ACE, use portalstorm-lab --versus.";
}

void advice_document(struct document *document, const struct assessment *assessment)
{
    static const char *const of_status[] = {
        [RUN_RUNNING] = "Wait for its end. run --live shows a run as it goes.",
        [RUN_INTERRUPTED] = "Run it to its end: only then can it pass.",
        [RUN_FAILED] =
            "Mend what ended it; portalstorm check tries all that comes before the load."};
    const struct run *run = &assessment->record.run;
    document_heading(document, "What to do next");
    if (run->status != RUN_FINISHED)
        document_fact(document, "the run", of_status[run->status]);
    advise_on_verdicts(document, assessment);
    if (standing_of(run, &assessment->findings) == STANDING_PASSED)
        document_fact(document, "nothing to mend", advise_on_pass(run));
}
