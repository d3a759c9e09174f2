#include "results/analysis/shards.h"

#include <stdarg.h>
#include <stdio.h>

#include "results/analysis/quantity.h"

/* Of the shortest stage. A shard that is out of step by less cannot move a 99th percentile far. */
#define NEGLIGIBLE_PART 0.01

enum {
    CENSUS_SLACK_SAMPLES = 5 /* between the server's count of its players and its arrival */
};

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

static double fewest_in_world_around(const struct record *record, size_t index)
{
    size_t end = MIN(index + CENSUS_SLACK_SAMPLES + 1, record->samples.count);
    double fewest = INFINITY;
    for (size_t i = index - MIN(index, CENSUS_SLACK_SAMPLES); i < end; i++)
        fewest = fmin(fewest, record->samples.items[i].value[COUNTER_CLIENTS_IN_WORLD]);
    return fewest;
}

/* One address, such as 127.0.0.1, can be another server on each machine. Then the server that was
 * asked has fewer players than the shards have clients. */
static void find_other_server(const struct record *record, struct verdict *verdict)
{
    const struct event_group *addresses = record_events(record, EVENT_SERVERS_DIFFER);
    if (addresses) {
        remark(verdict, true, "%.400s; give every shard the same --server",
               addresses->first.detail);
        return;
    }
    size_t readings = 0, short_readings = 0;
    double players = 0, clients = 0;
    for (size_t i = 0; i < record->samples.count; i++) {
        double counted = record->samples.items[i].value[COUNTER_SERVER_PLAYERS];
        double ours = isnan(counted) ? 0 : fewest_in_world_around(record, i);
        readings += ours > 1;
        if (ours > 1 && counted < ours) {
            short_readings++;
            players = counted;
            clients = ours;
        }
    }
    if (2 * short_readings > readings)
        remark(verdict, true,
               "the server had %.0f player%s while the shards had %.0f clients in the world, so "
               "they were on different servers",
               players, plural(players), clients);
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
    struct verdict verdict = {.name = VERDICT_SHARDS};
    find_missing(about, &verdict);
    find_other_server(record, &verdict);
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
        remark(&verdict, false, "each had a stand-in of its own, so no server bore the whole load");
    } else {
        verdict.outcome = OUTCOME_PASS;
        remark(&verdict, false, "%zu of %zu ran together%s", about->shard_count, about->shard_count,
               *verdict.detail ? " for all but a moment" : "");
    }
    return verdict;
}
