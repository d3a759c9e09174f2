/* Holds a run against a threshold. */
#include "results/analysis/threshold.h"

#include "metrics/operations.h"
#include "results/analysis/quantity.h"

/* 0.07 * 100 and 7 are the same limit. */
#define ROUNDING 1e-12

/* The generator's own share of a latency is worth a mention from here on. */
#define NOTABLE_OWN_SHARE 0.25

bool threshold_holds(const struct threshold *threshold, double value)
{
    double limit = threshold->limit;
    bool equal = fabs(value - limit) <= ROUNDING * limit;
    switch (threshold->comparison) {
    case COMPARISON_AT_MOST:
        return equal || value < limit;
    case COMPARISON_AT_LEAST:
        return equal || value > limit;
    case COMPARISON_EQUAL:
        return equal;
    case COMPARISON_UNEQUAL:
        return !equal;
    case COMPARISON_BELOW:
        return !equal && value < limit;
    default:
        return !equal && value > limit;
    }
}

/* With too few samples a percentile is the longest of them, and further samples could move it
 * either way; unless the second longest is past the limit too, since only one may lie above it. */
static bool samples_can_show(const struct histogram *durations, double percent, double limit,
                             struct verdict *verdict)
{
    double count = (double)durations->count;
    double needed = percent < 100 ? round(100 / (100 - percent)) : 1;
    if (count >= needed ||
        (count > 1 && histogram_percentile_ms(durations, 100 * (count - 1.5) / count) > limit))
        return true;
    VERDICT_SAY(verdict,
                "a p%.0f takes %.0f samples (run for longer, or limit .max), and there %s %.0f",
                percent, needed, count == 1 ? "was" : "were", count);
    return false;
}

/* Each measure_ function describes the figure in the verdict, and returns it or NaN. */
static double measure_latency(const struct threshold *threshold, const struct timings *timings,
                              struct verdict *verdict)
{
    static const double percents[] = {[STATISTIC_P50] = 50,
                                      [STATISTIC_P95] = 95,
                                      [STATISTIC_P99] = 99,
                                      [STATISTIC_LONGEST] = 100};
    double percent = percents[threshold->statistic];
    double value = histogram_percentile_ms(&timings->durations, percent);
    double own = histogram_percentile_ms(&timings->own_shares, percent);
    double count = (double)timings->durations.count;
    if (count == 0) {
        VERDICT_SAY(verdict, "every %s failed without a time to count", threshold->operation);
        return NAN;
    }
    if (!samples_can_show(&timings->durations, percent, threshold->limit, verdict))
        return NAN;
    VERDICT_SAY(verdict, "%s over %s sample%s", phrase_quantity(value, "ms").text,
                phrase_number(count).text, plural(count));
    if (timings->unfinished > 0)
        VERDICT_SAY(verdict, ", %s of them unfinished",
                    phrase_number((double)timings->unfinished).text);
    if (timings->succeeded == 0 && !threshold_holds(threshold, INFINITY) &&
        threshold_holds(threshold, value)) {
        VERDICT_SAY(verdict, ", but none succeeded");
        return NAN;
    }
    if (!threshold_holds(threshold, value) && own > NOTABLE_OWN_SHARE * value)
        VERDICT_SAY(verdict, ", of which up to %s was the generator's own",
                    phrase_quantity(fmin(own, value), "ms").text);
    return value;
}

static enum operation_group group_of(const char *name)
{
    for (enum operation operation = 0; operation < OPERATION_COUNT; operation++)
        if (strcmp(name, operation_table[operation].name) == 0)
            return operation == OPERATION_PING || operation == OPERATION_MOVE ? GROUP_BACKGROUND
                                                                              : GROUP_REQUESTS;
    return GROUP_STEPS;
}

/* The worst of the groups, since pings and moves are so many that they would hide the rest. */
static double measure_failure_rate(const double *failed, const double *all, struct verdict *verdict)
{
    static const char *const names[GROUP_COUNT] = {"requests", "timed steps", "pings and moves"};
    enum operation_group worst = 0;
    for (enum operation_group group = 1; group < GROUP_COUNT; group++)
        if (all[worst] == 0 || failed[group] * all[worst] > failed[worst] * all[group])
            worst = group;
    if (all[worst] == 0) {
        VERDICT_SAY(verdict, "no operation was timed");
        return NAN;
    }
    double percent = 100 * failed[worst] / all[worst];
    VERDICT_SAY(verdict, "%s of %s %s failed (%s)", phrase_number(failed[worst]).text,
                phrase_number(all[worst]).text, names[worst], phrase_quantity(percent, "%").text);
    return percent;
}

static double measure_operation(const struct threshold *threshold,
                                const struct threshold_figures *figures, struct verdict *verdict)
{
    const struct timings *timings = &figures->timings;
    if (!*threshold->operation)
        return measure_failure_rate(figures->failed, figures->all, verdict);
    if (threshold->statistic <= STATISTIC_LONGEST && timings_count(timings) > 0)
        return measure_latency(threshold, timings, verdict);
    double failed = (double)timings->failed;
    double all = (double)timings->succeeded + failed;
    if (all == 0) {
        VERDICT_SAY(verdict, timings->unfinished ? "no %s finished" : "no %s was timed",
                    threshold->operation);
        return NAN;
    }
    bool successes = threshold->statistic == STATISTIC_SUCCEEDED;
    double count = successes ? all - failed : failed;
    VERDICT_SAY(verdict, "%s of %s %s", phrase_number(count).text, phrase_number(all).text,
                successes ? "succeeded" : "failed");
    if (threshold->statistic != STATISTIC_FAILURE_RATE)
        return count;
    VERDICT_SAY(verdict, " (%s)", phrase_quantity(100 * failed / all, "%").text);
    return 100 * failed / all;
}

static double measure_level_or_total(const struct threshold *threshold,
                                     struct counter_measure measure, struct verdict *verdict)
{
    const struct {
        double value;
        const char *meaning;
    } readings[] = {
        [STATISTIC_RISE] = {measure.rise, "in all"},
        [STATISTIC_MAX] = {measure.max, "at the peak"},
        [STATISTIC_MIN] = {measure.min, "at the lowest"},
        [STATISTIC_MEAN] = {measure.mean, "on average"},
        [STATISTIC_LAST] = {measure.last, "at the end"},
        [STATISTIC_CLIENT_MAX] = {measure.client_max, "in the worst client"},
    };
    const struct counter_info *info = &counter_table[threshold->counter];
    double value = readings[threshold->statistic].value;
    /* One reading of a server's total says nothing of how much it rose. */
    if (threshold->statistic == STATISTIC_RISE && info->scope == SCOPE_SERVER &&
        measure.samples < 2)
        value = NAN;
    if (isnan(value))
        VERDICT_SAY(verdict, "%s was not measured", info->name);
    else
        VERDICT_SAY(verdict, "%s %s", phrase_quantity(value, info->unit).text,
                    readings[threshold->statistic].meaning);
    return value;
}

/* Below 100 of the whole, say, a share of 1% is one case or none. */
static double measure_share(const struct threshold *threshold,
                            const struct threshold_figures *figures, struct verdict *verdict)
{
    double part = figures->counter.rise;
    double whole = figures->whole.rise;
    const char *unit = counter_table[threshold->whole].unit;
    if (isnan(part) || !(whole > 0)) {
        VERDICT_SAY(verdict, "no %s were counted", unit);
        return NAN;
    }
    double needed = threshold->limit > 0 ? round(100 / threshold->limit) : 1;
    if (whole < needed && part <= 1) {
        VERDICT_SAY(verdict, "it takes %s %s (run for longer), and there were only %s",
                    phrase_number(needed).text, unit, phrase_number(whole).text);
        return NAN;
    }
    VERDICT_SAY(verdict, "%s of %s %s (%s)", phrase_number(part).text, phrase_number(whole).text,
                unit, phrase_quantity(100 * part / whole, "%").text);
    return 100 * part / whole;
}

struct threshold_figures threshold_figures_empty(void)
{
    return (struct threshold_figures){.counter = counter_measure_empty(),
                                      .whole = counter_measure_empty()};
}

void threshold_add_timings(const struct threshold *threshold, struct threshold_figures *figures,
                           const char *operation, const struct timings *timings)
{
    if (threshold->statistic >= STATISTIC_RISE)
        return;
    if (!*threshold->operation) {
        enum operation_group group = group_of(operation);
        figures->failed[group] += (double)timings->failed;
        figures->all[group] += (double)(timings->failed + timings->succeeded);
    } else if (strcmp(operation, threshold->operation) == 0) {
        timings_add(&figures->timings, timings);
    }
}

struct verdict threshold_judge_figures(const struct threshold *threshold,
                                       const struct threshold_figures *figures)
{
    struct verdict verdict = {.name = threshold->text, .outcome = OUTCOME_INCONCLUSIVE};
    double value = threshold->statistic == STATISTIC_SHARE
                       ? measure_share(threshold, figures, &verdict)
                   : threshold->statistic >= STATISTIC_RISE
                       ? measure_level_or_total(threshold, figures->counter, &verdict)
                       : measure_operation(threshold, figures, &verdict);
    if (!isnan(value))
        verdict.outcome = threshold_holds(threshold, value) ? OUTCOME_PASS : OUTCOME_FAIL;
    return verdict;
}

struct verdict threshold_judge(const struct threshold *threshold, const struct record *record)
{
    const char *stage = *threshold->stage ? threshold->stage : NULL;
    struct threshold_figures figures = {0};
    if (threshold->statistic >= STATISTIC_RISE)
        figures.counter = measure_counter(record, stage, threshold->counter);
    if (threshold->statistic == STATISTIC_SHARE)
        figures.whole = measure_counter(record, stage, threshold->whole);
    for (size_t i = 0; threshold->statistic < STATISTIC_RISE && i < record->operations.count; i++) {
        const char *operation = record->operations.items[i];
        if (*threshold->operation && strcmp(operation, threshold->operation) != 0)
            continue;
        struct timings timings;
        measure_timings(record, stage, operation, &timings);
        threshold_add_timings(threshold, &figures, operation, &timings);
    }
    struct verdict verdict = threshold_judge_figures(threshold, &figures);
    if (verdict.outcome == OUTCOME_INCONCLUSIVE && stage)
        VERDICT_SAY(&verdict, " in stage %s", stage);
    else if (verdict.outcome == OUTCOME_INCONCLUSIVE && measure_is_warm_up(record, 0))
        VERDICT_SAY(&verdict, " after the warm-up");
    return verdict;
}
