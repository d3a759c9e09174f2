/* The scenario's "abort_when". Each condition keeps its own figures as they come, so that it can be
 * checked every second of a run of any length. */

#include "fleet/supervisor/supervisor_local.h"
#include "results/analysis/threshold.h"

struct abort_condition {
    struct threshold threshold;
    struct threshold_figures figures;
    double before; /* the last reading of its counter */

    /* One that asks for too little, such as "clients.in_world.last < 10", is true of any run at its
     * start. In a warm-up it waits until it has been false. */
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
        condition->figures.counter = counter_measure_empty();
        condition->before = NAN;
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

static void add_sample(struct abort_condition *condition, const struct timed_stage *timed,
                       const struct counter_sample *sample)
{
    enum counter counter = condition->threshold.counter;
    if (condition->threshold.statistic < STATISTIC_RISE || isnan(sample->value[counter]))
        return;
    const struct counter_info *info = &counter_table[counter];
    if (isnan(condition->before) && info->scope != SCOPE_SERVER)
        condition->before = 0;
    if (is_about(condition, timed) && (info->kind == KIND_TOTAL || sample->elapsed <= timed->end))
        counter_measure_add(&condition->figures.counter, sample, counter, condition->before);
    condition->before = sample->value[counter];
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
            condition->figures = (struct threshold_figures){.counter = counter_measure_empty()};
        else
            abort_run(supervisor, &verdict);
    }
}
