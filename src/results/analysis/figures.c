#include "results/analysis/figures.h"

#include <float.h>
#include <stdio.h>

#include "base/text.h"
#include "results/analysis/measure.h"

/* A failure rate cannot be told from one that is a few failures away, or a thousandth. */
#define RESOLVED_FAILURES       3.0
#define FAILURE_RATE_RESOLUTION 0.1

/* Fewer samples than this are probably the logins of one ramp. One pause of the machine moves them
 * all, so their noise is taken to be larger. */
#define FEW_SAMPLES       100
#define FEW_SAMPLES_NOISE 2.0

/* The `noise` of these tables is a part of the value. */
static const struct {
    const char *suffix;
    double percent;
    uint64_t least_samples; /* five beyond the percentile */
    double resolution_ms, noise;
} percentiles[] = {
    {"p50", 50, 10, 0.1, 0.15}, {"p95", 95, 100, 0.25, 0.3}, {"p99", 99, 500, 0.5, 0.5}};

static const struct cost {
    const char *name;
    enum counter counter;
    enum side side;
    const char *unit;
    double factor; /* from the counter's unit */
    double resolution, noise;
} costs[] = {
    {"server.cpu_per_client", COUNTER_SERVER_CPU_SECONDS, SIDE_SERVER, "ms/s", 1e3, 0.01, 0.1},
    {"server.rss_per_client", COUNTER_SERVER_RSS_BYTES, SIDE_SERVER, "bytes", 1, 1e4, 0.1},
    {"net.received_per_client", COUNTER_NET_BYTES_RECEIVED, SIDE_SERVER, "bytes/s", 1, 10, 0.1},
    {"process.cpu_per_client", COUNTER_PROCESS_CPU_SECONDS, SIDE_GENERATOR, "ms/s", 1e3, 0.01, 0.1},
    {"process.rss_per_client", COUNTER_PROCESS_RSS_BYTES, SIDE_GENERATOR, "bytes", 1, 1e4, 0.05},
    {"memory.heap_bytes", COUNTER_MEMORY_HEAP_BYTES, SIDE_GENERATOR, "bytes", 1, 1e3, 0.05},
    {"mesh.bytes_capacity", COUNTER_MESH_BYTES_CAPACITY, SIDE_GENERATOR, "bytes", 1, 1e3, 0.05},
    {"render.frame_us", COUNTER_RENDER_FRAME_US, SIDE_GENERATOR, "us", 1, 100, 0.15},
};

/* For each operation that the server confirmed. */
static const struct cost work_costs[] = {
    {FIGURE_CPU_PER_OPERATION, COUNTER_SERVER_CPU_SECONDS, SIDE_SERVER, "us", 1e6, 1, 0.1},
    {FIGURE_ALLOCATED_PER_OPERATION, COUNTER_SERVER_ALLOCATED_BYTES, SIDE_SERVER, "bytes", 1, 10,
     0.05},
};

/* The mean of a level, or a total's rise in a second. Most are read seldom and roughly. */
static const struct vital_sign {
    enum counter counter;
    double resolution;
} vital_signs[] = {
    {COUNTER_SERVER_LOOP_BUSY_PERCENT, 10},
    {COUNTER_SERVER_LOOP_INBOUND_PERCENT, 5},
    {COUNTER_SERVER_LOOP_ACTIONS_PERCENT, 5},
    {COUNTER_SERVER_LOOP_PHYSICS_PERCENT, 5},
    {COUNTER_SERVER_LOOP_LANDBLOCKS_PERCENT, 5},
    {COUNTER_SERVER_LOOP_SESSIONS_PERCENT, 5},
    {COUNTER_SERVER_BUSIEST_LANDBLOCK_MS, 1},
    {COUNTER_SERVER_COLLECTIONS, 1},
    {COUNTER_SERVER_PAUSE_MS, 10},
    {COUNTER_SERVER_POOL_BUSY_THREADS, 4},
    {COUNTER_SERVER_POOL_QUEUE, 10},
    {COUNTER_SERVER_DATABASE_QUEUE, 10},
    {COUNTER_SERVER_EXCEPTIONS, 0.1},
    {COUNTER_SERVER_EXCEPTIONS_THROWN, 5},
    {COUNTER_SERVER_LOCK_CONTENTIONS, 10},
};

#define VITAL_SIGN_NOISE 0.3

/* Parts of the value. */
#define CAPACITY_RESOLUTION 0.01
#define CAPACITY_NOISE      0.08

/* ACE tells its CPU time in whole seconds; ours is read every 0.05 s, in two processes or more. */
#define SERVER_CPU_STEP_SECONDS  1.0
#define PROCESS_CPU_STEP_SECONDS 0.1
#define ALLOCATED_STEP_BYTES     1048576.0 /* in which ACE tells it */

#define TICK_RESOLUTION_MS 0.02
#define TICK_NOISE         0.15

static const char *join(struct findings *findings, const char *first, const char *between,
                        const char *second)
{
    size_t size = strlen(first) + strlen(between) + strlen(second) + 1;
    char *text = ARENA_NEW(&findings->arena, char, size);
    snprintf(text, size, "%s%s%s", first, between, second);
    return text;
}

static void add(struct findings *findings, struct figure figure)
{
    figure.definitions.first = figure.definitions.last = FIGURE_DEFINITION;
    if (isfinite(figure.value))
        ARRAY_PUSH(NULL, &findings->figures, figure);
}

/* The standard error of a percentile: half the gap between the ranks one sigma to either side. */
static double sampling_error_ms(const struct histogram *histogram, double percent)
{
    double sigma = sqrt(percent * (100 - percent) / (double)histogram->count);
    return (histogram_percentile_ms(histogram, percent + sigma) -
            histogram_percentile_ms(histogram, percent - sigma)) /
           2;
}

static void add_operation(struct findings *findings, const struct record *record,
                          const char *operation)
{
    struct timings timings;
    measure_timings(record, NULL, operation, &timings);
    double burst = timings.durations.count < FEW_SAMPLES ? FEW_SAMPLES_NOISE : 1;
    for (size_t i = 0; i < COUNT_OF(percentiles); i++) {
        if (timings.durations.count < percentiles[i].least_samples)
            continue;
        double value = histogram_percentile_ms(&timings.durations, percentiles[i].percent);
        double error = sampling_error_ms(&timings.durations, percentiles[i].percent);
        add(findings, (struct figure){.name = join(findings, operation, ".", percentiles[i].suffix),
                                      .side = SIDE_SERVER,
                                      .unit = "ms",
                                      .value = value,
                                      .resolution = fmax(percentiles[i].resolution_ms, error),
                                      .noise = hypot(error, percentiles[i].noise * burst * value)});
    }
    double one_failure = 100 / (double)(timings.succeeded + timings.failed);
    add(findings, (struct figure){
                      .name = join(findings, operation, ".", "failure_rate"),
                      .side = SIDE_SERVER,
                      .unit = "%",
                      .value = (double)timings.failed * one_failure,
                      .resolution = fmax(FAILURE_RATE_RESOLUTION, RESOLVED_FAILURES * one_failure),
                      .noise = sqrt((double)timings.failed) * one_failure,
                  });
}

/* A process keeps its memory when clients leave, so only its peak goes with their number. */
static double cost_of_a_client(const struct record *record, enum counter counter)
{
    if (counter_table[counter].kind == KIND_LEVEL && counter_table[counter].scope != SCOPE_CLIENT)
        return measure_counter(record, NULL, counter).max /
               measure_counter(record, NULL, COUNTER_CLIENTS_IN_WORLD).max;
    return measure_per_client(record, NULL, counter);
}

/* How far a reading can lag the truth. In a short run that is much of the whole. */
static double reading_step(enum counter counter)
{
    if (counter == COUNTER_SERVER_CPU_SECONDS)
        return SERVER_CPU_STEP_SECONDS;
    if (counter == COUNTER_SERVER_ALLOCATED_BYTES)
        return ALLOCATED_STEP_BYTES;
    return counter == COUNTER_PROCESS_CPU_SECONDS ? PROCESS_CPU_STEP_SECONDS : 0;
}

/* `amount` is in the counter's unit. */
static void add_cost(struct findings *findings, const struct record *record,
                     const struct cost *cost, double amount)
{
    double value = cost->factor * amount;
    double reading_error = value * reading_step(cost->counter) /
                           fmax(measure_counter(record, NULL, cost->counter).rise, DBL_MIN);
    if (value > 0)
        add(findings, (struct figure){.name = cost->name,
                                      .side = cost->side,
                                      .unit = cost->unit,
                                      .value = value,
                                      .resolution = fmax(cost->resolution, reading_error),
                                      .noise = hypot(cost->noise * value, reading_error)});
}

static void add_vital_signs(struct findings *findings, const struct record *record)
{
    for (const struct vital_sign *sign = vital_signs; sign < vital_signs + COUNT_OF(vital_signs);
         sign++) {
        const struct counter_info *info = &counter_table[sign->counter];
        bool is_rate = info->kind == KIND_TOTAL;
        double value = is_rate ? measure_rate(record, sign->counter)
                               : measure_counter(record, NULL, sign->counter).mean;
        add(findings,
            (struct figure){.name = join(findings, info->name, "", is_rate ? ".rate" : ""),
                            .side = SIDE_SERVER,
                            .unit = join(findings, info->unit, "", is_rate ? "/s" : ""),
                            .value = value,
                            .resolution = sign->resolution,
                            .noise = hypot(VITAL_SIGN_NOISE * value, sign->resolution / 2)});
    }
}

void figures_measure(struct findings *findings, const struct record *record)
{
    for (size_t i = 0; i < record->operations.count; i++)
        add_operation(findings, record, record->operations.items[i]);
    double tick = measure_counter(record, NULL, COUNTER_SERVER_TICK_MS).mean;
    add(findings, (struct figure){.name = counter_table[COUNTER_SERVER_TICK_MS].name,
                                  .side = SIDE_SERVER,
                                  .unit = "ms",
                                  .value = tick,
                                  .resolution = TICK_RESOLUTION_MS,
                                  .noise = TICK_NOISE * tick});
    for (const struct cost *cost = work_costs; cost < work_costs + COUNT_OF(work_costs); cost++)
        if (cost->counter != COUNTER_SERVER_ALLOCATED_BYTES ||
            !record_events(record, EVENT_ALLOCATION_STALLED))
            add_cost(findings, record, cost, measure_per_operation(record, cost->counter));
    add_vital_signs(findings, record);
    for (const struct cost *cost = costs; cost < costs + COUNT_OF(costs); cost++)
        add_cost(findings, record, cost, cost_of_a_client(record, cost->counter));
}

void figures_add_growth(struct findings *findings, const struct leaks *leaks)
{
    for (size_t i = 0; i < leaks->counters.count; i++) {
        const struct growth *growth = &leaks->counters.items[i].growth;
        const struct counter_info *info = &counter_table[leaks->counters.items[i].counter];
        bool server = info->scope == SCOPE_SERVER;
        double doubt = (growth->slope.high - growth->slope.low) / 2;
        add(findings, (struct figure){
                          .name = join(findings, info->name, ".", "growth"),
                          .side = server ? SIDE_SERVER : SIDE_GENERATOR,
                          .unit = join(findings, info->unit, "/", server ? "drain" : "lap"),
                          .value = growth->slope.estimate,
                          .resolution = growth->floor + (growth->leaks ? 0 : doubt),
                          .noise = growth->leaks ? 0 : doubt / 2,
                      });
    }
}

void figures_replace_by_capacity(struct findings *findings, int clients)
{
    findings->figures.count = 0;
    double share = 100.0 / clients;
    add(findings, (struct figure){.name = FIGURE_CAPACITY,
                                  .side = SIDE_SERVER,
                                  .unit = "%",
                                  .value = share,
                                  .resolution = CAPACITY_RESOLUTION * share,
                                  .noise = CAPACITY_NOISE * share});
}

struct phrase phrase_figure(const struct figure *figure, double value)
{
    struct phrase phrase = phrase_quantity(value, figure->unit);
    if (strcmp(figure->name, FIGURE_CAPACITY) == 0 && value > 0)
        text_append(phrase.text, sizeof phrase.text, " (%s)",
                    phrase_quantity(round(100 / value), "clients").text);
    return phrase;
}
