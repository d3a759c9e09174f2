#include "results/analysis/shards.h"

#include <stdarg.h>
#include <stdio.h>

#include "results/analysis/quantity.h"

/* Of the shortest stage. A shard that is out of step by less cannot move a 99th percentile far. */
#define NEGLIGIBLE_PART 0.01

static void remark(struct verdict *verdict, bool fails, const char *format, ...) PRINTF_LIKE(3);

static void remark(struct verdict *verdict, bool fails, const char *format, ...)
{
    char text[sizeof verdict->detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    VERDICT_SAY(verdict, "%s%s", *verdict->detail ? "; " : "", text);
    if (fails)
        verdict->outcome = OUTCOME_FAIL;
}

static void find_missing(const struct run_description *about, struct verdict *verdict)
{
    int count = about->shards[0].count;
    char numbers[200] = "";
    size_t found = 0;
    for (int number = 1; number <= count; number++) {
        if (found < about->shard_count && about->shards[found].number == number)
            found++;
        else
            text_append(numbers, sizeof numbers, "%s%d", *numbers ? ", " : "", number);
    }
    int missing = count - (int)found;
    if (missing > 0)
        remark(verdict, true, "shard%s %s of %d %s missing", plural(missing), numbers, count,
               missing == 1 ? "is" : "are");
}

static void find_out_of_step(const struct record *record, const struct shard *shard,
                             struct verdict *verdict)
{
    double negligible = INFINITY;
    for (const struct stage *stage = record->stages.items;
         stage < record->stages.items + record->stages.count; stage++)
        negligible = fmin(negligible, NEGLIGIBLE_PART * (stage->end - stage->start));
    if (isnan(shard->late))
        remark(verdict, true, "shard %d never got past its first login", shard->number);
    if (shard->late > SHARD_SLACK_SECONDS)
        remark(verdict, shard->late > negligible, "shard %d joined %s late", shard->number,
               duration_text(shard->late).text);
    double off = fabs(shard->clock_behind);
    if (off > SHARD_SLACK_SECONDS)
        remark(verdict, off > negligible, "the clock of shard %d was off, %s %s the others",
               shard->number, duration_text(off).text,
               shard->clock_behind > 0 ? "behind" : "ahead of");
}

struct verdict shards_judge(const struct record *record)
{
    const struct run_description *about = &record->run.description;
    const struct shard *end = about->shards + about->shard_count;
    bool all_ended_early = true;
    bool all_apart = true;
    for (const struct shard *shard = about->shards; shard < end; shard++) {
        all_ended_early &= shard->ended_early;
        all_apart &= shard->own_standin;
    }
    struct verdict verdict = {.name = VERDICT_SHARDS, .outcome = OUTCOME_PASS};
    find_missing(about, &verdict);
    for (const struct shard *shard = about->shards; shard < end; shard++) {
        find_out_of_step(record, shard, &verdict);
        if (shard->ended_early && !all_ended_early && !isnan(shard->late))
            remark(&verdict, true, "shard %d ended early", shard->number);
        /* Among the samples of many shards, one shard's lateness may not show. */
        if (shard->generator_failed)
            remark(&verdict, true, "shard %d could not keep up", shard->number);
        if (shard->own_standin && !all_apart)
            remark(&verdict, true, "shard %d ran without --server", shard->number);
    }
    if (verdict.outcome == OUTCOME_FAIL)
        return verdict;
    if (all_apart && about->shard_count > 1) {
        verdict.outcome = OUTCOME_INCONCLUSIVE;
        remark(&verdict, false, "each had a stand-in of its own, so no server bore the whole load");
    } else {
        remark(&verdict, false, "%zu of %zu ran together%s", about->shard_count, about->shard_count,
               *verdict.detail ? " for all but a moment" : "");
    }
    return verdict;
}

bool shards_make_whole(const struct run *run, const struct findings *findings)
{
    const struct verdict *verdict = findings_verdict(findings, VERDICT_SHARDS);
    return !run_lone_shard(&run->description) && (!verdict || verdict->outcome == OUTCOME_PASS);
}
