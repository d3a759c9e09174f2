/* Holds a run against a threshold. */
#include "results/analysis/threshold.h"

#include "results/analysis/measure.h"
#include "results/analysis/quantity.h"

/* 0.07 * 100 and 7 are the same limit. */
#define ROUNDING 1e-12

/* The generator's own share of a latency is worth a mention from here on. */
#define NOTABLE_OWN_SHARE 0.25

static bool holds(double value, enum comparison comparison, double limit)
{
    bool equal = fabs(value - limit) <= ROUNDING * limit;
    switch (comparison) {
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
    VERDICT_SAY(verdict, "%s over %s sample%s", phrase_quantity(value, "ms").text,
                phrase_number(count).text, plural(count));
    if (!holds(value, threshold->comparison, threshold->limit) && own > NOTABLE_OWN_SHARE * value)
        VERDICT_SAY(verdict, ", of which up to %s was the generator's own",
                    phrase_quantity(fmin(own, value), "ms").text);
    return value;
}

static double measure_operation(const struct threshold *threshold, const struct record *record,
                                const char *stage, struct verdict *verdict)
{
    const char *operation = *threshold->operation ? threshold->operation : NULL;
    struct timings timings;
    measure_timings(record, stage, operation, &timings);
    double failed = (double)timings.failed;
    double all = (double)timings.succeeded + failed;
    if (all == 0) {
        VERDICT_SAY(verdict, "no %s was timed", operation ? operation : "operation");
        return NAN;
    }
    if (threshold->statistic <= STATISTIC_LONGEST)
        return measure_latency(threshold, &timings, verdict);
    bool successes = threshold->statistic == STATISTIC_SUCCEEDED;
    double count = successes ? all - failed : failed;
    VERDICT_SAY(verdict, "%s of %s %s", phrase_number(count).text, phrase_number(all).text,
                successes ? "succeeded" : "failed");
    if (threshold->statistic != STATISTIC_FAILURE_RATE)
        return count;
    VERDICT_SAY(verdict, " (%s)", phrase_quantity(100 * failed / all, "%").text);
    return 100 * failed / all;
}

static double measure_level_or_total(const struct threshold *threshold, const struct record *record,
                                     const char *stage, struct verdict *verdict)
{
    struct counter_measure measure = measure_counter(record, stage, threshold->counter);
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

struct verdict threshold_judge(const struct threshold *threshold, const struct record *record)
{
    struct verdict verdict = {.name = threshold->text, .outcome = OUTCOME_INCONCLUSIVE};
    const char *stage = *threshold->stage ? threshold->stage : NULL;
    double value = threshold->statistic >= STATISTIC_RISE
                       ? measure_level_or_total(threshold, record, stage, &verdict)
                       : measure_operation(threshold, record, stage, &verdict);
    if (!isnan(value))
        verdict.outcome =
            holds(value, threshold->comparison, threshold->limit) ? OUTCOME_PASS : OUTCOME_FAIL;
    else if (stage)
        VERDICT_SAY(&verdict, " in stage %s", stage);
    else if (measure_is_warm_up(record, 0))
        VERDICT_SAY(&verdict, " after the warm-up");
    return verdict;
}

bool threshold_evaluate(const struct threshold *threshold, struct store *store, int64_t run_id,
                        double since, struct verdict *verdict, struct error *error)
{
    unsigned part = threshold->statistic >= STATISTIC_RISE ? RECORD_SAMPLES : RECORD_INTERVALS;
    struct record record = {0};
    bool loaded = record_load(&record, store, run_id, part, since, error);
    if (loaded)
        *verdict = threshold_judge(threshold, &record);
    record_release(&record);
    return loaded;
}
