/* The server-leaks verdict: does anything that the server holds grow from drain to drain? */
#include "results/analysis/server.h"

#include "results/analysis/measure.h"
#include "results/analysis/quantity.h"

/* ACE keeps a player's record for this long after logoff, so its heap fills until then. */
#define PLAYER_CACHE_SECONDS (31 * 60.0)

/* It keeps a landblock for this long after its last use. The operator has a minute to get home. */
#define LANDBLOCK_LINGER_SECONDS (5 * 60.0)
#define HOMECOMING_SECONDS       60.0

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

static size_t first_sample_after(const struct record *record, double elapsed)
{
    size_t low = 0, high = record->samples.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (record->samples.items[middle].elapsed <= elapsed)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Generators spawn over a landblock's edge, so ACE can go on loading more with nobody in. */
static bool was_still_loading(const struct record *record, const struct drain *drain)
{
    double end = drain->sample.elapsed, since = end - LANDBLOCK_LINGER_SECONDS, before = NAN;
    for (size_t i = first_sample_after(record, since - HOMECOMING_SECONDS);
         i < record->samples.count && record->samples.items[i].elapsed <= end; i++) {
        const struct counter_sample *sample = &record->samples.items[i];
        double loaded = sample->value[COUNTER_SERVER_LANDBLOCKS];
        if (sample->value[COUNTER_CLIENTS_IN_WORLD] > 0)
            since = fmax(since, sample->elapsed + HOMECOMING_SECONDS);
        if (loaded > before && sample->elapsed > since)
            return true;
        before = isnan(loaded) ? before : loaded;
    }
    return false;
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
            !measure_is_warm_up(record, sample->elapsed) && !was_still_loading(record, drain))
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

static void search_types(const struct record *record, const struct life *life,
                         struct heap_growth *types)
{
    double *times = heap_allocate(NULL, life->count, sizeof *times);
    size_t count = 0;
    for (size_t i = 0; i < life->count; i++) {
        const struct drain *drain = &life->drains[i];
        if (!measure_is_warm_up(record, drain->sample.elapsed) && !was_still_loading(record, drain))
            times[count++] = drain->sample.elapsed;
    }
    heap_growth_find(types, record, (struct drain_times){times, count});
    heap_free(times);
}

struct verdict server_leaks_judge(const struct record *record, struct leaks *leaks,
                                  struct heap_growth *types)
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
    search_types(record, &life, types);
    if (heap_growth_has_leak(types))
        verdict.outcome = OUTCOME_FAIL;
    if (verdict.outcome == OUTCOME_FAIL)
        heap_growth_describe(types, &verdict);
    if (life.count == 0 || leaks->counters.count == 0) {
        VERDICT_SAY(&verdict,
                    "it takes %d drains after the warm-up, sampled by an operator and with no "
                    "restart between them; the run has %zu",
                    LEAST_DRAINS, life.count);
    } else if (verdict.outcome != OUTCOME_FAIL) {
        conclude_without_growth(&life, leaks, &verdict);
        if (types->censuses > 0)
            VERDICT_SAY(&verdict, "; none of the server's own types grew over %zu censuses",
                        types->censuses);
    }
    if (life.count >= LEAST_DRAINS && types->censuses == 0 && record->inspection.heap.count > 0)
        VERDICT_SAY(&verdict, "; types were not judged, which takes %d censuses that end in time",
                    LEAST_DRAINS);
    size_t unsettled = 0;
    for (size_t i = 0; i < life.count; i++)
        unsettled += was_still_loading(record, &life.drains[i]);
    if (unsettled > 0)
        VERDICT_SAY(&verdict,
                    "; %zu of them ended too soon after the server had loaded more landblocks, so "
                    "make the drains longer",
                    unsettled);
    return verdict;
}
