#include "results/analysis/server.h"

#include "results/analysis/measure.h"
#include "results/analysis/quantity.h"

/* ACE keeps a player's record for this long after logoff, so its heap fills until then. */
#define PLAYER_CACHE_SECONDS (31 * 60.0)

/* The server reports its CPU time in whole seconds. */
#define CPU_STEP_SECONDS 1.0

#define DRAIN_SIGMAS 2.33

enum {
    LEAST_DRAINS = 3,
    MOST_DRAIN_POINTS = 200,
};

/* Resident memory is not among them: it follows the garbage collector, and proves nothing. */
static const struct {
    enum counter counter;
    double absolute, relative; /* less growth than this over the soak is no leak */
} watched[] = {
    {COUNTER_SERVER_OBJECTS, 10, 0.02},
    {COUNTER_SERVER_LANDBLOCKS, 1.5, 0},
    {COUNTER_SERVER_SESSIONS, 1.5, 0},
    {COUNTER_SERVER_HEAP_BYTES, 4e6, 0.05},
};

/* The first sign after a time that the server went away, or infinity. */
static double next_outage(const struct record *record, double after)
{
    double when = INFINITY;
    for (size_t i = 0; i < record->fleet_events.count; i++) {
        const struct run_event *event = &record->fleet_events.items[i];
        if (event->elapsed > after && (strcmp(event->kind, EVENT_SERVER_LOST) == 0 ||
                                       strcmp(event->kind, EVENT_SERVER_RESTARTED) == 0))
            when = fmin(when, event->elapsed);
    }
    double before = NAN;
    for (size_t i = 0; i < record->samples.count; i++) {
        const struct counter_sample *sample = &record->samples.items[i];
        double cpu = sample->value[COUNTER_SERVER_CPU_SECONDS];
        if (sample->elapsed > after && cpu + CPU_STEP_SECONDS < before / 2)
            return fmin(when, sample->elapsed);
        before = isnan(cpu) ? before : cpu;
    }
    return when;
}

static void describe_events(const struct event_group *group, const char *what,
                            struct verdict *verdict)
{
    if (!group)
        return;
    VERDICT_SAY(verdict, "%sthe server %s at %s", *verdict->detail ? "; " : "", what,
                duration_text(group->first.elapsed).text);
    if (*group->first.detail)
        VERDICT_SAY(verdict, " (%.200s)", group->first.detail);
    if (group->count > 1)
        VERDICT_SAY(verdict, ", %s times in all", phrase_number((double)group->count).text);
}

struct verdict server_alive_judge(const struct record *record)
{
    struct verdict verdict = {.name = VERDICT_SERVER_ALIVE, .outcome = OUTCOME_FAIL};
    double outage = next_outage(record, -1);
    if (isfinite(outage)) {
        describe_events(record_events(record, EVENT_SERVER_LOST), "was lost", &verdict);
        describe_events(record_events(record, EVENT_SERVER_RESTARTED), "had restarted", &verdict);
        if (!*verdict.detail)
            VERDICT_SAY(&verdict, "the server had restarted at %s: its CPU time began again",
                        duration_text(outage).text);
        return verdict;
    }
    bool answered = false;
    for (size_t i = 0; i < record->latencies.count; i++)
        answered |= record->latencies.items[i].succeeded > 0;
    verdict.outcome = answered ? OUTCOME_PASS : OUTCOME_INCONCLUSIVE;
    VERDICT_SAY(&verdict, "%s",
                answered ? "no outage, and no sign of a restart"
                         : "the server confirmed no operation");
    return verdict;
}

/* The drains of one life of the server. */
struct life {
    double began;
    const struct drain *drains;
    size_t count;
};

static struct life longest_life(const struct record *record)
{
    struct life longest = {0};
    struct life life = {0};
    double ends = next_outage(record, -1);
    for (size_t i = 0; i < record->drains.count; i++) {
        const struct drain *drain = &record->drains.items[i];
        while (drain->sample.elapsed >= ends) {
            life = (struct life){.began = ends};
            ends = next_outage(record, ends);
        }
        if (life.count == 0 && measure_is_warm_up(record, drain->sample.elapsed))
            continue;
        if (life.count++ == 0)
            life.drains = drain;
        if (life.count >= longest.count)
            longest = life;
    }
    return longest;
}

static void search_counter(const struct record *record, const struct life *life, size_t which,
                           struct leaks *leaks)
{
    struct leak leak = {.counter = watched[which].counter, .worst_client = EVENT_NO_CLIENT};
    bool heap = leak.counter == COUNTER_SERVER_HEAP_BYTES;
    for (const struct drain *drain = life->drains; drain < life->drains + life->count; drain++) {
        const struct counter_sample *sample = &drain->sample;
        bool settled = drain->collected && sample->elapsed >= life->began + PLAYER_CACHE_SECONDS;
        if (!isnan(sample->value[leak.counter]) && (settled || !heap) &&
            !measure_is_warm_up(record, sample->elapsed))
            ARRAY_PUSH(NULL, &leak.points,
                       (struct point){(double)(drain - record->drains.items + 1),
                                      sample->value[leak.counter]});
    }
    if (leak.points.count < LEAST_DRAINS) {
        ARRAY_RELEASE(&leak.points);
        return;
    }
    double seconds = life->drains[life->count - 1].sample.elapsed - life->drains[0].sample.elapsed;
    double floor = watched[which].absolute + watched[which].relative * leak.points.items[0].y;
    leak.steps_an_hour = 3600 * (double)(life->count - 1) / seconds;
    leak.points.count = points_condense(leak.points.items, leak.points.count, MOST_DRAIN_POINTS);
    leak.growth =
        growth_fit(leak.points.items, leak.points.count, (struct growth_test){floor, DRAIN_SIGMAS});
    ARRAY_PUSH(NULL, &leaks->counters, leak);
}

static void describe_clean(const struct life *life, const struct leaks *leaks,
                           struct verdict *verdict)
{
    size_t count = leaks->counters.count;
    VERDICT_SAY(verdict, "no growth over %zu drains in ", life->count);
    for (size_t i = 0; i < count; i++)
        VERDICT_SAY(verdict, "%s%s", i ? ", " : "",
                    counter_table[leaks->counters.items[i].counter].name);
    if (leaks->counters.items[count - 1].counter == COUNTER_SERVER_HEAP_BYTES)
        return;
    if (life->drains[life->count - 1].collected)
        VERDICT_SAY(verdict, "; the heap was not judged, which takes %d drains after the first %s",
                    LEAST_DRAINS, duration_text(PLAYER_CACHE_SECONDS).text);
    else
        VERDICT_SAY(verdict, "; the heap was not judged, which takes the right to run @forcegc");
}

struct verdict server_leaks_judge(const struct record *record, struct leaks *leaks)
{
    struct verdict verdict = {.name = VERDICT_SERVER_LEAKS, .outcome = OUTCOME_PASS};
    struct life life = longest_life(record);
    for (size_t i = 0; life.count > 0 && i < COUNT_OF(watched); i++)
        search_counter(record, &life, i, leaks);
    for (size_t i = 0; i < leaks->counters.count; i++) {
        const struct leak *leak = &leaks->counters.items[i];
        const struct counter_info *info = &counter_table[leak->counter];
        double slope = leak->growth.slope.estimate;
        if (!leak->growth.leaks)
            continue;
        verdict.outcome = OUTCOME_FAIL;
        VERDICT_SAY(&verdict, "%s%s grows by %s a drain, %s an hour", *verdict.detail ? "; " : "",
                    info->name, phrase_quantity(slope, info->unit).text,
                    phrase_quantity(slope * leak->steps_an_hour, info->unit).text);
    }
    if (life.count == 0 || leaks->counters.count == 0) {
        verdict.outcome = OUTCOME_INCONCLUSIVE;
        VERDICT_SAY(&verdict,
                    "it takes %d drains after the warm-up, sampled by an operator and with no "
                    "restart between them; the run has %zu",
                    LEAST_DRAINS, life.count);
    } else if (verdict.outcome == OUTCOME_PASS) {
        describe_clean(&life, leaks, &verdict);
    }
    return verdict;
}
