#include "results/analysis/profile.h"

#include <stdlib.h>

/* Of perf. dotnet-trace samples more often, but its neighbouring samples are much alike. */
#define SAMPLE_SECONDS 0.005
#define SHIFT_SIGMAS   3.0

static void add_costs(struct profile *profile, const struct record *record, int calm_side,
                      int slow_side)
{
    for (size_t i = 0; i < record->inspection.costs.count; i++) {
        const struct function_cost *cost = &record->inspection.costs.items[i];
        if (!stage_is_under_load(&record->stages.items[cost->stage]))
            continue;
        uint32_t number = name_table_add(&profile->names, cost->function);
        if (number == profile->functions.count)
            ARRAY_PUSH(NULL, &profile->functions,
                       (struct function_time){.function = profile->names.names.items[number]});
        struct function_time *time = &profile->functions.items[number];
        double calm_seconds = fmax(cost->self_seconds - cost->slow_seconds, 0);
        time->self_seconds[calm_side] += calm_seconds;
        time->self_seconds[slow_side] += cost->slow_seconds;
        time->total_seconds += cost->total_seconds;
        profile->cpu_seconds[calm_side] += calm_seconds;
        profile->cpu_seconds[slow_side] += cost->slow_seconds;
    }
}

static void add_stacks(struct profile *profile, const struct record *record, int calm_side,
                       int slow_side)
{
    const struct call_tree *tree = &record->inspection.tree;
    uint32_t *ours = heap_allocate(NULL, tree->calls.count, sizeof *ours);
    for (uint32_t call = 0; call < tree->calls.count; call++) {
        uint32_t caller = tree->calls.items[call].caller;
        ours[call] = call_tree_add(&profile->tree, caller == NO_CALLER ? NO_CALLER : ours[caller],
                                   call_tree_function(tree, call));
        if (ours[call] == profile->call_seconds.count)
            ARRAY_PUSH(NULL, &profile->call_seconds, (struct sided_seconds){{0}});
    }
    for (size_t i = 0; i < record->inspection.times.count; i++) {
        const struct call_time *time = &record->inspection.times.items[i];
        if (!stage_is_under_load(&record->stages.items[time->stage]))
            continue;
        double *seconds = profile->call_seconds.items[ours[time->call]].side;
        seconds[calm_side] += fmax(time->seconds - time->slow_seconds, 0);
        seconds[slow_side] += time->slow_seconds;
    }
    heap_free(ours);
}

void profile_add(struct profile *profile, const struct record *record, int calm_side, int slow_side)
{
    for (size_t i = 0; i < MIN(record->stages.count, record->inspection.profiled_seconds.count);
         i++)
        if (stage_is_under_load(&record->stages.items[i]))
            profile->seconds[calm_side] += record->inspection.profiled_seconds.items[i];
    add_costs(profile, record, calm_side, slow_side);
    add_stacks(profile, record, calm_side, slow_side);
}

double profile_rate(const struct profile *profile, const struct function_time *time, int side)
{
    return 1000 * time->self_seconds[side] / profile->seconds[side];
}

static double rise_of(const struct profile *profile, const struct function_time *time)
{
    return profile_rate(profile, time, 1) - profile_rate(profile, time, 0);
}

/* Were the rates equal, each side's number of samples would be Poisson's around the pooled rate. */
bool profile_has_shifted(const struct profile *profile, const struct function_time *time)
{
    const double *seconds = profile->seconds;
    double pooled = function_self_seconds(time) / (seconds[0] + seconds[1]);
    double deviation = sqrt(pooled * SAMPLE_SECONDS * (1 / seconds[0] + 1 / seconds[1]));
    return fabs(rise_of(profile, time)) / 1000 > SHIFT_SIGMAS * deviation;
}

static int by_time(const void *left, const void *right, void *unused)
{
    (void)unused;
    const struct function_time *a = left, *b = right;
    int order = COMPARE(function_self_seconds(b), function_self_seconds(a));
    return order ? order : strcmp(a->function, b->function);
}

static int by_rise(const void *left, const void *right, void *profile)
{
    int order = COMPARE(rise_of(profile, right), rise_of(profile, left));
    return order ? order : by_time(left, right, NULL);
}

static void rank(struct profile *profile, int (*order)(const void *, const void *, void *))
{
    if (profile->functions.count > 0)
        qsort_r(profile->functions.items, profile->functions.count, sizeof(struct function_time),
                order, profile);
}

void profile_rank_by_time(struct profile *profile)
{
    rank(profile, by_time);
}

void profile_rank_by_rise(struct profile *profile)
{
    rank(profile, by_rise);
}

void profile_release(struct profile *profile)
{
    name_table_release(&profile->names);
    ARRAY_RELEASE(&profile->functions);
    call_tree_release(&profile->tree);
    ARRAY_RELEASE(&profile->call_seconds);
}
