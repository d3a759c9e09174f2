/* Keeps the run's figures as they come, in a space that does not grow with its length. */

#include "fleet/live/live_local.h"

/* The operator reads some of the server's counters only at every few polls. */
#define STALE_POLLS         4
#define LEAST_STALE_SECONDS 30.0

void live_figures_init(struct live_figures *figures, const struct scenario *scenario)
{
    figures->latest = counter_sample_at(0);
    text_copy(figures->phase, sizeof figures->phase, "starting");
    /* A search breaks its thresholds on purpose. */
    for (size_t i = 0; !scenario->search.step && i < scenario->thresholds.count; i++) {
        ARRAY_RESERVE(NULL, &figures->thresholds, i + 1);
        running_threshold_init(&figures->thresholds.items[figures->thresholds.count++],
                               scenario->thresholds.items[i]);
    }
}

void live_figures_release(struct live_figures *figures)
{
    for (size_t i = 0; i < figures->operations.count; i++)
        heap_free(figures->operations.items[i]);
    ARRAY_RELEASE(&figures->operations);
    ARRAY_RELEASE(&figures->thresholds);
}

double live_reading(const struct live *live, enum counter counter)
{
    const struct live_figures *figures = &live->figures;
    double oldest = 0;
    if (counter_table[counter].scope == SCOPE_SERVER)
        oldest = fmax(STALE_POLLS * live->plan->scenario->monitor.interval, LEAST_STALE_SECONDS);
    return figures->elapsed - figures->read_at[counter] <= oldest ? figures->latest.value[counter]
                                                                  : NAN;
}

static void note_counter(struct live_figures *figures, enum counter counter, double value)
{
    double before = figures->latest.value[counter];
    if (counter_table[counter].kind == KIND_LEVEL)
        timeline_add(&figures->counters[counter], figures->elapsed, value);
    else if (value >= before)
        timeline_add(&figures->counters[counter], figures->elapsed,
                     (value - before) / (figures->elapsed - figures->read_at[counter]));
    figures->latest.value[counter] = value;
    figures->read_at[counter] = figures->elapsed;
}

static void note_operations(struct live_figures *figures, double seconds)
{
    double now = figures->elapsed;
    for (size_t i = 0; i < figures->operations.count; i++) {
        struct live_operation *operation = figures->operations.items[i];
        if (operation->this_second.count == 0)
            continue;
        timeline_add(&operation->p50, now, histogram_percentile_ms(&operation->this_second, 50));
        timeline_add(&operation->p95, now, histogram_percentile_ms(&operation->this_second, 95));
        operation->sampled_at = now;
        memset(&operation->this_second, 0, sizeof operation->this_second);
    }
    timeline_add(&figures->succeeded, now, (double)figures->succeeded_this_second / seconds);
    timeline_add(&figures->failed, now, (double)figures->failed_this_second / seconds);
    figures->succeeded_this_second = figures->failed_this_second = 0;
}

static void note_stage(struct live_figures *figures, const struct timed_stage *timed)
{
    struct live_stage *next = &figures->stages[figures->stage_count];
    if (figures->stage_count == LIVE_MOST_STAGE_MARKS ||
        (figures->stage_count > 0 && next[-1].start == timed->start))
        return;
    next->start = timed->start;
    text_copy(next->name, sizeof next->name, timed->stage.name);
    figures->stage_count++;
}

void live_note_second(struct live *live, const struct counter_sample *sample,
                      const struct timed_stage *stage, const char *phase)
{
    if (!live)
        return;
    struct live_figures *figures = &live->figures;
    double seconds = sample->elapsed - figures->elapsed;
    figures->elapsed = sample->elapsed;
    text_copy(figures->phase, sizeof figures->phase, phase);
    for (enum counter counter = 0; counter < COUNTER_COUNT; counter++)
        if (!isnan(sample->value[counter]))
            note_counter(figures, counter, sample->value[counter]);
    note_operations(figures, seconds);
    if (!stage)
        return;
    note_stage(figures, stage);
    for (size_t i = 0; i < figures->thresholds.count; i++)
        running_threshold_add_sample(&figures->thresholds.items[i],
                                     stage->stage.warm_up ? NULL : stage->stage.name,
                                     sample->elapsed > stage->end, sample);
}

static struct live_operation *find_operation(struct live_figures *figures, const char *name)
{
    for (size_t i = 0; i < figures->operations.count; i++)
        if (strcmp(figures->operations.items[i]->name, name) == 0)
            return figures->operations.items[i];
    struct live_operation *added = HEAP_NEW(NULL, struct live_operation);
    text_copy(added->name, sizeof added->name, name);
    ARRAY_PUSH(NULL, &figures->operations, added);
    return added;
}

void live_note_timings(struct live *live, const struct timed_stage *stage, const char *operation,
                       const struct timings *timings)
{
    if (!live)
        return;
    struct live_figures *figures = &live->figures;
    struct live_operation *kept = find_operation(figures, operation);
    timings_add(&kept->all, timings);
    histogram_merge(&kept->this_second, &timings->durations);
    figures->succeeded_this_second += timings->succeeded;
    figures->failed_this_second += timings->failed;
    for (size_t i = 0; i < figures->thresholds.count && !stage->stage.warm_up; i++)
        running_threshold_add_timings(&figures->thresholds.items[i], stage->stage.name, operation,
                                      timings);
}

/* Each kind is listed once, so that a flood of one hides no other. */
void live_note_event(struct live *live, const struct run_event *event)
{
    if (!live)
        return;
    struct live_event *events = live->figures.events;
    size_t old = 0;
    while (old < LIVE_MOST_EVENTS && strcmp(events[old].last.kind, event->kind) != 0)
        old++;
    int64_t count = old < LIVE_MOST_EVENTS ? events[old].count : 0;
    memmove(events + 1, events, MIN(old, LIVE_MOST_EVENTS - 1) * sizeof *events);
    *events =
        (struct live_event){{event->elapsed, event->client, .failure = event->failure}, count + 1};
    text_copy(events->last.kind, sizeof events->last.kind, event->kind);
    text_copy(events->last.detail, sizeof events->last.detail, event->detail);
}
