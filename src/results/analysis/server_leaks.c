/* The server-leaks verdict: does anything that the server holds grow from drain to drain? */
#include "results/analysis/server.h"

#include "results/analysis/measure.h"
#include "results/analysis/quantity.h"

/* ACE keeps a player's record for this long after logoff, so its heap fills until then. */
#define PLAYER_CACHE_SECONDS (31 * 60.0)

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
    double ends = server_next_outage(record, -1);
    for (size_t i = 0; i < record->drains.count; i++) {
        const struct drain *drain = &record->drains.items[i];
        while (drain->sample.elapsed >= ends) {
            life = (struct life){.began = ends};
            ends = server_next_outage(record, ends);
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

static bool was_judged(const struct leaks *leaks, enum counter counter)
{
    for (size_t i = 0; i < leaks->counters.count; i++)
        if (leaks->counters.items[i].counter == counter)
            return true;
    return false;
}

/* It passes only if every watched counter was judged. */
static void conclude_without_growth(const struct life *life, const struct leaks *leaks,
                                    struct verdict *verdict)
{
    VERDICT_SAY(verdict, "no growth over %zu drains in ", life->count);
    for (size_t i = 0; i < leaks->counters.count; i++)
        VERDICT_SAY(verdict, "%s%s", i ? ", " : "",
                    counter_table[leaks->counters.items[i].counter].name);
    if (leaks->counters.count == COUNT_OF(watched))
        verdict->outcome = OUTCOME_PASS;
    for (size_t i = 0; i < COUNT_OF(watched); i++) {
        if (was_judged(leaks, watched[i].counter))
            continue;
        if (watched[i].counter != COUNTER_SERVER_HEAP_BYTES)
            VERDICT_SAY(verdict, "; %s was read in fewer than %d drains",
                        counter_table[watched[i].counter].name, LEAST_DRAINS);
        else if (life->drains[life->count - 1].collected)
            VERDICT_SAY(verdict,
                        "; the heap was not judged, which takes %d drains after the first %s",
                        LEAST_DRAINS, duration_text(PLAYER_CACHE_SECONDS).text);
        else
            VERDICT_SAY(verdict,
                        "; the heap was not judged, which takes the right to run @forcegc");
    }
}

struct verdict server_leaks_judge(const struct record *record, struct leaks *leaks)
{
    struct verdict verdict = {.name = VERDICT_SERVER_LEAKS};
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
        VERDICT_SAY(&verdict,
                    "it takes %d drains after the warm-up, sampled by an operator and with no "
                    "restart between them; the run has %zu",
                    LEAST_DRAINS, life.count);
    } else if (verdict.outcome != OUTCOME_FAIL) {
        conclude_without_growth(&life, leaks, &verdict);
    }
    return verdict;
}
