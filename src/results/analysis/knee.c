#include "results/analysis/knee.h"

#include "metrics/operations.h"
#include "results/analysis/statistics.h"

/* Past the knee, the p95 is over this multiple of its value under light load, and this far over. */
#define KNEE_FACTOR    2.0
#define KNEE_MARGIN_MS 10.0

enum {
    LEAST_LEVEL_SAMPLES = 20
};

static size_t choose_operation(const struct record *record)
{
    int64_t *counts = heap_allocate(NULL, record->operations.count, sizeof *counts);
    for (size_t i = 0; i < record->intervals.count; i++)
        counts[record->intervals.items[i].operation] += record->intervals.items[i].succeeded;
    size_t chosen = 0;
    for (size_t i = 0; i < record->operations.count; i++) {
        if (strcmp(record->operations.items[i], operation_table[OPERATION_PING].name) == 0)
            counts[i] = INT64_MAX;
        chosen = counts[i] > counts[chosen] ? i : chosen;
    }
    heap_free(counts);
    return chosen;
}

static double clients_at(const struct record *record, double elapsed)
{
    size_t low = 0;
    for (size_t high = record->samples.count - 1; low < high;) {
        size_t middle = (low + high) / 2;
        if (record->samples.items[middle].elapsed < elapsed)
            low = middle + 1;
        else
            high = middle;
    }
    return record->samples.items[low].value[COUNTER_CLIENTS_IN_WORLD];
}

static double find_knee(const struct load_curve *curve)
{
    double light[KNEE_MOST_LEVELS];
    size_t light_count = (curve->count + 2) / 3;
    for (size_t i = 0; i < light_count; i++)
        light[i] = curve->levels[i].p95_ms;
    double usual = median_in_place(light, light_count);
    size_t held = curve->count;
    while (held > 0 &&
           curve->levels[held - 1].p95_ms > fmax(KNEE_FACTOR * usual, usual + KNEE_MARGIN_MS))
        held--;
    return held > 0 && held < curve->count ? curve->levels[held - 1].clients : NAN;
}

void load_curve_measure(struct load_curve *curve, const struct record *record)
{
    *curve = (struct load_curve){.knee = NAN};
    double peak = 0;
    for (size_t i = 0; i < record->samples.count; i++)
        peak = fmax(peak, record->samples.items[i].value[COUNTER_CLIENTS_IN_WORLD]);
    if (peak == 0 || record->operations.count == 0)
        return;
    size_t operation = choose_operation(record);
    curve->operation = record->operations.items[operation];

    struct bin {
        struct timings timings;
        double weight, weighted_clients;
    } *bins = heap_allocate(NULL, KNEE_MOST_LEVELS, sizeof *bins);
    for (size_t i = 0; i < record->intervals.count; i++) {
        const struct interval *interval = &record->intervals.items[i];
        const struct stage *stage = &record->stages.items[interval->stage];
        double clients = clients_at(record, (interval->start + interval->end) / 2);
        if (interval->operation != operation || !stage_is_under_load(stage) || !(clients >= 1))
            continue;
        struct bin *bin = &bins[(size_t)ceil(clients / peak * KNEE_MOST_LEVELS) - 1];
        double weight = (double)(interval->succeeded + interval->failed);
        interval_add_to(interval, &bin->timings);
        bin->weight += weight;
        bin->weighted_clients += weight * clients;
    }
    for (const struct bin *bin = bins; bin < bins + KNEE_MOST_LEVELS; bin++)
        if (bin->weight >= LEAST_LEVEL_SAMPLES)
            curve->levels[curve->count++] =
                (struct load_level){round(bin->weighted_clients / bin->weight),
                                    histogram_percentile_ms(&bin->timings.durations, 50),
                                    histogram_percentile_ms(&bin->timings.durations, 95)};
    heap_free(bins);
    curve->knee = find_knee(curve);
}
