/* The scenario's "abort_when". Each condition keeps its own figures as they come, so that it can be
 * checked every second of a run of any length. */

#include "fleet/supervisor/supervisor_local.h"
#include "results/analysis/threshold.h"

struct abort_condition {
    struct threshold threshold;
    struct threshold_figures figures;
    double before, whole_before; /* the last readings of its counters */

    /* A lower bound, such as "clients.in_world.last < 10", holds at the start of every run. So in a
     * warm-up a condition counts only after it has been false once. */
    bool waiting;
};

void abort_init(struct supervisor *supervisor)
{
    const struct text_list *texts = &supervisor->plan->scenario->abort_when;
    struct abort_watch *watch = &supervisor->abort;
    watch->conditions = heap_allocate(NULL, texts->count, sizeof *watch->conditions);
    for (size_t i = 0; i < texts->count; i++) {
        struct abort_condition *condition = &watch->conditions[watch->count];
        struct error error; /* the scenario was checked when it was read */
        watch->count += threshold_parse(texts->items[i], NULL, &condition->threshold, &error);
        condition->figures = threshold_figures_empty();
        condition->before = condition->whole_before = NAN;
        condition->waiting = threshold_holds(&condition->threshold, 0);
    }
}

void abort_release(struct abort_watch *watch)
{
    heap_free(watch->conditions);
}

static bool is_about(const struct abort_condition *condition, const struct timed_stage *timed)
{
    return !*condition->threshold.stage ||
           strcmp(condition->threshold.stage, timed->stage.name) == 0;
}

void abort_add_timings(struct supervisor *supervisor, int stage, const char *operation,
                       const struct timings *timings)
{
    for (size_t i = 0; i < supervisor->abort.count; i++) {
        struct abort_condition *condition = &supervisor->abort.conditions[i];
        if (is_about(condition, &supervisor->timetable.stages.items[stage]))
            threshold_add_timings(&condition->threshold, &condition->figures, operation, timings);
    }
}

static void add_reading(struct counter_measure *measure, double *before, enum counter counter,
                        bool counts, const struct counter_sample *sample)
{
    if (isnan(sample->value[counter]))
        return;
    if (isnan(*before) && counter_table[counter].scope != SCOPE_SERVER)
        *before = 0;
    if (counts)
        counter_measure_add(measure, sample, counter, *before);
    *before = sample->value[counter];
}

static void add_sample(struct abort_condition *condition, const struct timed_stage *timed,
                       const struct counter_sample *sample)
{
    const struct threshold *threshold = &condition->threshold;
    struct threshold_figures *figures = &condition->figures;
    if (threshold->statistic < STATISTIC_RISE)
        return;
    bool counts =
        is_about(condition, timed) &&
        (counter_table[threshold->counter].kind == KIND_TOTAL || sample->elapsed <= timed->end);
    add_reading(&figures->counter, &condition->before, threshold->counter, counts, sample);
    if (threshold->statistic == STATISTIC_SHARE)
        add_reading(&figures->whole, &condition->whole_before, threshold->whole, counts, sample);
}

static void abort_run(struct supervisor *supervisor, const struct verdict *verdict)
{
    struct error error;
    error_set(&error, EXIT_VERDICT_FAILED, "aborted, because %s: %s", verdict->name,
              verdict->detail);
    supervisor->abort.verdict = (struct verdict){VERDICT_ABORT_WHEN, OUTCOME_FAIL, ""};
    VERDICT_SAY(&supervisor->abort.verdict, "%s came true", verdict->name);
    supervisor_event(supervisor, EVENT_ABORTED, "%s", error.message);
    supervisor_stop(supervisor, RUN_FINISHED, &error);
}

void abort_check_second(struct supervisor *supervisor, const struct counter_sample *sample)
{
    if (supervisor->stages_recorded == 0)
        return;
    const struct timed_stage *timed =
        &supervisor->timetable.stages.items[supervisor->stages_recorded - 1];
    for (size_t i = 0; i < supervisor->abort.count && supervisor->status == RUN_RUNNING; i++) {
        struct abort_condition *condition = &supervisor->abort.conditions[i];
        add_sample(condition, timed, sample);
        struct verdict verdict =
            threshold_judge_figures(&condition->threshold, &condition->figures);
        condition->waiting &= verdict.outcome != OUTCOME_FAIL;
        if (verdict.outcome != OUTCOME_PASS)
            continue;
        if (condition->waiting && timed->stage.warm_up)
            condition->figures = threshold_figures_empty();
        else
            abort_run(supervisor, &verdict);
    }
}
