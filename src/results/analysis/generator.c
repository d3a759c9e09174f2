#include "results/analysis/generator.h"

#include "metrics/operations.h"
#include "results/analysis/measure.h"
#include "results/analysis/quantity.h"

/* Our share of a percentile matters when it is over its floor and over this part of the whole. */
#define LARGE_SHARE 0.25

static const struct {
    double percent;
    uint64_t least_samples; /* five beyond the percentile */
    double floor_ms;
} percentiles[] = {{50, 10, 25}, {95, 100, 100}, {99, 500, 250}};

/* A real client also loads landblocks after a portal, so a teleport may have a larger share of our
 * own time. */
#define LOADING_FLOOR_FACTOR 4

#define STALL_MS 2000.0

/* Of the time, or of the packets. Less than this cannot reach a 99th percentile. */
#define NEGLIGIBLE_PART 0.001

static bool includes_loading(const char *operation)
{
    return strcmp(operation, operation_table[OPERATION_TELEPORT].name) == 0 ||
           strcmp(operation, operation_table[OPERATION_ENTER_WORLD].name) == 0;
}

/* Each find_ function is true, and says why in the verdict, if it finds a reason for distrust. */
static bool find_large_share(const struct record *record, const char *stage, const char *operation,
                             struct verdict *verdict)
{
    struct timings timings;
    measure_timings(record, stage, operation, &timings);
    for (size_t i = 0; i < COUNT_OF(percentiles); i++) {
        double own = histogram_percentile_ms(&timings.own_shares, percentiles[i].percent);
        double whole = histogram_percentile_ms(&timings.durations, percentiles[i].percent);
        double floor_ms =
            percentiles[i].floor_ms * (includes_loading(operation) ? LOADING_FLOOR_FACTOR : 1);
        if (timings.own_shares.count < percentiles[i].least_samples ||
            !(own > floor_ms && own > LARGE_SHARE * whole))
            continue;
        VERDICT_SAY(verdict, "the generator's own %s is up to %s of %s.p%.0f, which is %s%s%s",
                    includes_loading(operation) ? "lateness and loading" : "lateness",
                    phrase_quantity(fmin(own, whole), "ms").text, operation, percentiles[i].percent,
                    phrase_quantity(whole, "ms").text, stage ? " in stage " : "",
                    stage ? stage : "");
        return true;
    }
    return false;
}

static bool find_any_large_share(const struct record *record, struct verdict *verdict)
{
    /* The whole run first; then each stage, since a short one has figures of its own. */
    for (size_t i = 0; i <= record->stages.count; i++) {
        const char *stage = i ? record->stages.items[i - 1].name : NULL;
        if (stage && record_stage_repeats(record, i - 1))
            continue;
        for (size_t j = 0; j < record->operations.count; j++)
            if (find_large_share(record, stage, record->operations.items[j], verdict))
                return true;
    }
    return false;
}

static bool find_stall(const struct record *record, const struct timings *all,
                       struct verdict *verdict)
{
    double longest_ms = histogram_percentile_ms(&all->own_shares, 100);
    double run_ms = 1000 * (record->run.duration - record->since);
    if (!(longest_ms > STALL_MS && longest_ms > NEGLIGIBLE_PART * run_ms))
        return false;
    VERDICT_SAY(verdict, "the generator stalled for %s", phrase_quantity(longest_ms, "ms").text);
    return true;
}

/* In any stage, since it costs the clients their connections. */
static bool find_event(const struct record *record, const char *kind, struct verdict *verdict)
{
    const struct event_group *group = record_events(record, kind);
    if (group)
        VERDICT_SAY(verdict, "at %s, %.600s", duration_text(group->first.elapsed).text,
                    group->first.detail);
    return group != NULL;
}

static bool find_lost_time(const struct record *record, struct verdict *verdict)
{
    double part = measure_per_client(record, NULL, COUNTER_PHYSICS_LOST_MS) / 1000;
    if (!(part > NEGLIGIBLE_PART))
        return false;
    VERDICT_SAY(verdict, "starved clients lost %s of their simulation time (physics.lost_ms)",
                phrase_quantity(100 * part, "%").text);
    return true;
}

static bool find_drops(const struct record *record, struct verdict *verdict)
{
    double dropped = measure_counter(record, NULL, COUNTER_NET_SOCKET_DROPS).rise;
    double all =
        dropped + fmax(measure_counter(record, NULL, COUNTER_NET_PACKETS_RECEIVED).rise, 0);
    if (!(dropped > NEGLIGIBLE_PART * all))
        return false;
    VERDICT_SAY(verdict,
                "our own sockets dropped %s packets, %s of all (net.socket_drops); a larger "
                "net.core.rmem_max gives them room",
                phrase_number(dropped).text, phrase_quantity(100 * dropped / all, "%").text);
    return true;
}

struct verdict generator_judge(const struct record *record)
{
    struct verdict verdict = {.name = VERDICT_GENERATOR};
    struct timings all;
    measure_timings(record, NULL, NULL, &all);
    if (find_event(record, EVENT_GENERATOR_STALLED, &verdict) ||
        find_event(record, EVENT_CLOCK_DRIFT, &verdict)) {
        verdict.outcome = OUTCOME_FAIL;
    } else if (find_stall(record, &all, &verdict) || find_any_large_share(record, &verdict) ||
               find_lost_time(record, &verdict) || find_drops(record, &verdict)) {
        bool drawing = measure_counter(record, NULL, COUNTER_RENDER_FRAMES).rise > 0;
        verdict.outcome = OUTCOME_FAIL;
        VERDICT_SAY(&verdict, ". Lower --clients%s, or give the generator more CPU",
                    drawing ? " or render.rate, set render.enabled=false" : "");
    } else if (all.own_shares.count == 0) {
        VERDICT_SAY(&verdict, "no operation was timed");
    } else if (record->run.description.virtual_time) {
        verdict.outcome = OUTCOME_PASS;
        VERDICT_SAY(&verdict, "never late, since a virtual clock waits for it");
    } else {
        verdict.outcome = OUTCOME_PASS;
        VERDICT_SAY(&verdict, "kept up; its own share of a latency was %s at p99",
                    phrase_quantity(histogram_percentile_ms(&all.own_shares, 99), "ms").text);
    }
    return verdict;
}
