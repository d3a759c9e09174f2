#include "results/analysis/measure.h"

#include "metrics/operations.h"

/* NULL if the run has no stages. */
static const struct stage *stage_at(const struct record *record, double elapsed)
{
    if (record->stages.count == 0)
        return NULL;
    size_t low = 0;
    for (size_t high = record->stages.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        if (record->stages.items[middle].start < elapsed)
            low = middle;
        else
            high = middle;
    }
    return &record->stages.items[low];
}

static bool is_measured(const struct stage *stage, const char *name)
{
    if (!stage)
        return !name;
    return !stage->warm_up && (!name || strcmp(stage->name, name) == 0);
}

bool measure_is_warm_up(const struct record *record, double elapsed)
{
    return !is_measured(stage_at(record, elapsed), NULL);
}

/* The clients log off after the last stage, and what they hold meanwhile is of no stage. */
static bool is_in_final_logoff(const struct record *record, double elapsed)
{
    return record->stages.count > 0 && elapsed > record->stages.items[record->stages.count - 1].end;
}

/* The server's totals began before the run did, and begin again when it restarts. */
static double rise_between(double before, double value)
{
    if (isnan(before))
        return 0;
    return value < before / 2 ? value : fmax(value - before, 0);
}

struct counter_measure counter_measure_empty(void)
{
    return (struct counter_measure){0, NAN, NAN, NAN, NAN, NAN, NAN, 0};
}

void counter_measure_add(struct counter_measure *measure, const struct counter_sample *sample,
                         enum counter counter, double before)
{
    double value = sample->value[counter];
    measure->min = fmin(measure->min, value);
    measure->max = fmax(measure->max, value);
    measure->client_max = fmax(measure->client_max, sample->client_max[counter]);
    measure->last = value;
    measure->rise = (measure->samples ? measure->rise : 0) + rise_between(before, value);
    measure->sum += value;
    measure->mean = measure->sum / (double)++measure->samples;
}

struct counter_measure measure_counter(const struct record *record, const char *stage,
                                       enum counter counter)
{
    struct counter_measure measure = counter_measure_empty();
    bool from_zero = record->since == 0 && counter_table[counter].scope != SCOPE_SERVER;
    double before = from_zero ? 0 : NAN;
    bool is_level = counter_table[counter].kind == KIND_LEVEL;
    for (size_t i = 0; i < record->samples.count; i++) {
        const struct counter_sample *sample = &record->samples.items[i];
        if (isnan(sample->value[counter]) ||
            (is_level && is_in_final_logoff(record, sample->elapsed)))
            continue;
        if (is_measured(stage_at(record, sample->elapsed), stage))
            counter_measure_add(&measure, sample, counter, before);
        before = sample->value[counter];
    }
    return measure;
}

double measure_per_client(const struct record *record, const char *stage, enum counter counter)
{
    bool total = counter_table[counter].kind == KIND_TOTAL;
    double amount = 0;
    double weight = 0;
    double before = NAN;
    double client_seconds = 0; /* since `before` */
    for (size_t i = 0; i < record->samples.count; i++) {
        const struct counter_sample *sample = &record->samples.items[i];
        const struct stage *within = stage_at(record, sample->elapsed);
        double clients = fmax(sample->value[COUNTER_CLIENTS_IN_WORLD], 0);
        double value = sample->value[counter];
        client_seconds += i ? clients * (sample->elapsed - sample[-1].elapsed) : 0;
        if (isnan(value))
            continue;
        bool counts = is_measured(within, stage) && !(within && within->drain) && clients > 0 &&
                      !is_in_final_logoff(record, sample->elapsed);
        if (counts && !(total && isnan(before))) {
            amount += total ? rise_between(before, value) : value;
            weight += total ? client_seconds : clients;
        }
        before = value;
        client_seconds = 0;
    }
    return weight > 0 ? amount / weight : NAN;
}

static bool is_under_load(const struct record *record, double elapsed)
{
    const struct stage *stage = stage_at(record, elapsed);
    return is_measured(stage, NULL) && !(stage && stage->drain) &&
           !is_in_final_logoff(record, elapsed);
}

double measure_seconds_under_load(const struct record *record)
{
    double seconds = 0;
    for (size_t i = 0; i < record->stages.count; i++) {
        const struct stage *stage = &record->stages.items[i];
        seconds += stage_is_under_load(stage) ? stage->end - stage->start : 0;
    }
    return seconds;
}

/* A step that a bot times, or a check, is made of built-in operations or of nothing that the server
 * did. */
static double operations_a_second(const struct record *record)
{
    double operations = 0;
    for (size_t i = 0; i < record->intervals.count; i++) {
        const struct interval *interval = &record->intervals.items[i];
        if (is_under_load(record, (interval->start + interval->end) / 2) &&
            operation_is_built_in(record->operations.items[interval->operation]))
            operations += (double)interval->succeeded;
    }
    return operations / measure_seconds_under_load(record);
}

double measure_per_operation(const struct record *record, enum counter counter)
{
    const struct counter_sample *before = NULL;
    double rise = 0, seconds = 0;
    for (size_t i = 0; i < record->samples.count; i++) {
        const struct counter_sample *sample = &record->samples.items[i];
        if (isnan(sample->value[counter]))
            continue;
        if (before && is_under_load(record, before->elapsed) &&
            is_under_load(record, sample->elapsed)) {
            rise += rise_between(before->value[counter], sample->value[counter]);
            seconds += sample->elapsed - before->elapsed;
        }
        before = sample;
    }
    double operations = seconds * operations_a_second(record);
    return operations > 0 ? rise / operations : NAN;
}

double measure_rate(const struct record *record, enum counter counter)
{
    const struct counter_sample *before = NULL;
    double rise = 0;
    double seconds = 0;
    for (size_t i = 0; i < record->samples.count; i++) {
        const struct counter_sample *sample = &record->samples.items[i];
        if (isnan(sample->value[counter]))
            continue;
        if (before && !measure_is_warm_up(record, sample->elapsed) &&
            !is_in_final_logoff(record, sample->elapsed)) {
            rise += rise_between(before->value[counter], sample->value[counter]);
            seconds += sample->elapsed - before->elapsed;
        }
        before = sample;
    }
    return seconds > 0 ? rise / seconds : NAN;
}

double measure_peak_rate(const struct record *record, enum counter counter, double seconds)
{
    const struct counter_sample *before = NULL;
    double peak = NAN;
    for (size_t i = 0; i < record->samples.count; i++) {
        const struct counter_sample *sample = &record->samples.items[i];
        if (isnan(sample->value[counter]) ||
            (before && sample->elapsed < before->elapsed + seconds))
            continue;
        if (before && !measure_is_warm_up(record, sample->elapsed))
            peak = fmax(peak, rise_between(before->value[counter], sample->value[counter]) /
                                  (sample->elapsed - before->elapsed));
        before = sample;
    }
    return peak;
}

void measure_timings(const struct record *record, const char *stage, const char *operation,
                     struct timings *timings)
{
    memset(timings, 0, sizeof *timings);
    for (size_t i = 0; i < record->intervals.count; i++) {
        const struct interval *interval = &record->intervals.items[i];
        if (is_measured(&record->stages.items[interval->stage], stage) &&
            (!operation || strcmp(record->operations.items[interval->operation], operation) == 0))
            interval_add_to(interval, timings);
    }
}
