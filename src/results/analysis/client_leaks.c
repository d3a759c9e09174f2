#include "results/analysis/client_leaks.h"

#include "results/analysis/leak_search_local.h"
#include "results/analysis/quantity.h"

/* Past this many laps, the absolute part of a floor grows with the length of the soak. */
#define FLOOR_LAPS 40.0

enum {
    MOST_DESCRIBED = 3
};

/* In a soak, less growth than `absolute` plus `relative` times the starting level is no leak. */
struct floor {
    double absolute, relative;
};

static struct floor floor_of(enum counter counter)
{
    switch (counter) {
    case COUNTER_PHYSICS_SHADOWS:
        return (struct floor){8, 0.02};
    case COUNTER_MESH_LIVE:
    case COUNTER_TEXTURES_LIVE:
    case COUNTER_ASSETS_LIVE:
        return (struct floor){4, 0.05};
    case COUNTER_RENDER_FRAME_TRIANGLES:
    case COUNTER_RENDER_FRAME_DRAWS:
        return (struct floor){10, 0.5};
    case COUNTER_RENDER_FRAME_US:
        return (struct floor){1000, 1};
    case COUNTER_MEMORY_HEAP_BYTES:
        return (struct floor){32e3, 0.25};
    case COUNTER_PROCESS_RSS_BYTES:
        return (struct floor){8e6, 0.1};
    case COUNTER_PROCESS_HEAP_BYTES:
        return (struct floor){2e6, 0.05};
    default:
        if (strcmp(counter_table[counter].unit, "bytes") == 0)
            return (struct floor){16e3, 0.1};
        return (struct floor){2, 0};
    }
}

double leak_floor(enum counter counter, const struct point *points, size_t count)
{
    struct floor floor = floor_of(counter);
    double laps = points[count - 1].x - points[0].x;
    double start[] = {points[0].y, points[1].y, points[2].y};
    return floor.absolute * fmax(1, laps / FLOOR_LAPS) +
           floor.relative * fabs(median_in_place(start, COUNT_OF(start)));
}

static void describe_leak(const struct leak *leak, struct verdict *verdict)
{
    const struct counter_info *info = &counter_table[leak->counter];
    double slope = leak->growth.leaks ? leak->growth.slope.estimate : leak->worst_slope;
    VERDICT_SAY(verdict, "%s grows by %s a lap, %s an hour", info->name,
                phrase_quantity(slope, info->unit).text,
                phrase_quantity(slope * leak->steps_an_hour, info->unit).text);
    if (!leak->growth.leaks)
        VERDICT_SAY(verdict, ", in client %d but not in most", client_ordinal(leak->worst_client));
    else if (leak->worst_client != EVENT_NO_CLIENT)
        VERDICT_SAY(verdict, " (worst: client %d, %s a lap)", client_ordinal(leak->worst_client),
                    phrase_quantity(leak->worst_slope, info->unit).text);
}

/* The table of counters lists causes before their effects, so the first are told in full. */
static void describe_leaks(const struct leaks *leaks, struct verdict *verdict)
{
    size_t found = 0;
    for (size_t i = 0; i < leaks->counters.count; i++) {
        const struct leak *leak = &leaks->counters.items[i];
        if (!leak_is_found(leak))
            continue;
        if (found < MOST_DESCRIBED) {
            VERDICT_SAY(verdict, "%s", *verdict->detail ? "; " : "");
            describe_leak(leak, verdict);
        } else {
            VERDICT_SAY(verdict, "%s%s", found == MOST_DESCRIBED ? "; also " : ", ",
                        counter_table[leak->counter].name);
        }
        verdict->outcome = OUTCOME_FAIL;
        found++;
    }
}

static void describe_residue(const struct record *record, struct verdict *verdict)
{
    const struct event_group *residue = record_events(record, EVENT_LEDGER_RESIDUE);
    if (!residue)
        return;
    VERDICT_SAY(verdict, "%s%s ledger%s not zero after logoff (client %d: %.200s)",
                *verdict->detail ? "; " : "", phrase_number((double)residue->count).text,
                residue->count == 1 ? " was" : "s were", client_ordinal(residue->first.client),
                residue->first.detail);
    verdict->outcome = OUTCOME_FAIL;
}

static void describe_shortfall(const struct laps *laps, struct verdict *verdict)
{
    if (laps->most_laps == 0)
        VERDICT_SAY(verdict, "no checkpoints; it takes a scenario such as portal-churn, run for %s",
                    duration_text(laps->seconds_needed).text);
    else
        VERDICT_SAY(verdict,
                    "only %d lap%s in one login; it takes %d after the warm-up, so run for %s",
                    laps->most_laps, plural(laps->most_laps), LEAST_JUDGED_LAPS,
                    duration_text(laps->seconds_needed).text);
}

static void conclude_without_growth(const struct laps *laps, const struct leaks *leaks, bool steady,
                                    struct verdict *verdict)
{
    VERDICT_SAY(verdict, "no growth in %zu counters over %d laps of %zu client%s",
                leaks->counters.count, laps->most_laps, laps->client_count,
                plural((double)laps->client_count));
    if (steady)
        verdict->outcome = OUTCOME_PASS;
    else
        VERDICT_SAY(verdict,
                    "; the process's memory was not judged, which takes a steady number of clients "
                    "for %s after the first %s",
                    duration_text(ceil(LEAST_JUDGED_LAPS * laps->lap_seconds)).text,
                    duration_text(ceil(laps->warm_up_ends)).text);
}

struct verdict client_leaks_judge(const struct record *record, struct leaks *leaks)
{
    struct verdict verdict = {.name = VERDICT_CLIENT_LEAKS};
    struct laps laps;
    laps_init(&laps, record);
    bool steady = false;
    if (laps.tracks.count > 0) {
        search_ledgers(&laps, leaks);
        steady = search_process(record, &laps, leaks);
    }
    describe_leaks(leaks, &verdict);
    describe_residue(record, &verdict);
    if (verdict.outcome != OUTCOME_FAIL && leaks->counters.count == 0)
        describe_shortfall(&laps, &verdict);
    else if (verdict.outcome != OUTCOME_FAIL)
        conclude_without_growth(&laps, leaks, steady, &verdict);
    laps_release(&laps);
    return verdict;
}
