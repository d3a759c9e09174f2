#include "results/analysis/workload.h"

#include "metrics/operations.h"
#include "results/analysis/measure.h"
#include "results/analysis/quantity.h"

/* Of the clients' time in a stage. */
#define MOST_MISSING_SHARE 0.05

/* Of the time of a bot's clients in a stage; and of an operation's tries. */
#define MOST_FAILING_SHARE 0.1

enum {
    /* Fewer can be bad luck, in something that works at other times. */
    LEAST_FAILURES = 3,
    LEAST_FAILED_STEPS = 2, /* of one action */

    LEAST_SKIPS = 10,
};

/* What the samples of one stage say of its clients. */
struct attendance {
    double most_in_world;
    double awaited; /* at its end; NaN if that was not recorded */
    double present_seconds, missing_seconds;
};

/* `*index` is that of the stage's first sample, and moves on to the next stage's. */
static struct attendance measure_attendance(const struct record *record, const struct stage *stage,
                                            size_t *index)
{
    struct attendance attendance = {.awaited = NAN};
    for (; *index < record->samples.count && record->samples.items[*index].elapsed <= stage->end;
         ++*index) {
        const double *value = record->samples.items[*index].value;
        attendance.most_in_world = fmax(attendance.most_in_world, value[COUNTER_CLIENTS_IN_WORLD]);
        attendance.present_seconds += fmax(value[COUNTER_CLIENTS_IN_WORLD], 0);
        attendance.missing_seconds += fmax(value[COUNTER_CLIENTS_MISSING], 0);
        if (value[COUNTER_CLIENTS_WANTED] > 0 || isnan(attendance.awaited))
            attendance.awaited = value[COUNTER_CLIENTS_AWAITED];
    }
    return attendance;
}

static void add_shortfall(struct verdict *verdict, const struct record *record,
                          const struct stage *stage)
{
    VERDICT_SAY(verdict, "%s", *verdict->detail ? "; " : "");
    if (stage && record->stages.count > 1)
        VERDICT_SAY(verdict, "in stage %s, ", stage->name);
    verdict->outcome = OUTCOME_FAIL;
}

/* Each find_ function is true, and fails the verdict, if it finds work that was not done. */
static bool find_absent_clients(const struct record *record, const struct stage *stage,
                                struct attendance attendance, struct verdict *verdict)
{
    bool is_last = stage == &record->stages.items[record->stages.count - 1];
    bool may_come_later = stage->warm_up && !is_last && stage[1].clients >= stage->clients;
    double missing =
        attendance.missing_seconds / (attendance.missing_seconds + attendance.present_seconds);
    if (attendance.awaited > 0 && !may_come_later) {
        add_shortfall(verdict, record, stage);
        VERDICT_SAY(verdict, "%s of %s clients never got into the world",
                    phrase_number(attendance.awaited).text, phrase_number(stage->clients).text);
    } else if (missing > MOST_MISSING_SHARE) {
        add_shortfall(verdict, record, stage);
        VERDICT_SAY(verdict, "the clients spent %s of their time dropped or unable to log in",
                    phrase_quantity(100 * missing, "%").text);
    } else {
        return false;
    }
    return true;
}

/* Over all stages. With a NULL step, of all the bot's steps. */
static struct step_count add_up(const struct record *record, const char *bot, const char *step)
{
    struct step_count sum = {0};
    for (size_t i = 0; i < record->steps.count; i++) {
        const struct step_count *count = &record->steps.items[i];
        if (strcmp(count->bot, bot) != 0 || (step && strcmp(count->step, step) != 0))
            continue;
        sum.done += count->done;
        sum.failed += count->failed;
        sum.skipped += count->skipped;
        sum.stops += count->stops;
    }
    return sum;
}

/* Of every bot's steps with the action of this one, in the stages that are judged. */
static int64_t failures_of_action(const struct record *record, const struct step_count *step)
{
    const char *action = strrchr(step->step, '(');
    int64_t failures = 0;
    for (size_t i = 0; action && i < record->steps.count; i++) {
        const struct step_count *count = &record->steps.items[i];
        const char *other = strrchr(count->step, '(');
        if (other && strcmp(other, action) == 0 &&
            record->stages.items[count->stage].end > record->since)
            failures += count->failed;
    }
    return failures;
}

static double client_seconds_of(const struct record *record, const struct step_count *step)
{
    double seconds = 0;
    for (size_t i = 0; i < record->steps.count; i++) {
        const struct step_count *count = &record->steps.items[i];
        if (count->stage == step->stage && strcmp(count->bot, step->bot) == 0)
            seconds += count->client_seconds;
    }
    return seconds;
}

static bool find_failing_step(const struct record *record, size_t stage, struct verdict *verdict)
{
    const struct step_count *worst = NULL;
    double worst_share = MOST_FAILING_SHARE;
    for (size_t i = 0; i < record->steps.count; i++) {
        const struct step_count *count = &record->steps.items[i];
        if ((size_t)count->stage != stage || count->failing_seconds == 0)
            continue;
        double share = count->failing_seconds / client_seconds_of(record, count);
        if (!(share > worst_share))
            continue;
        struct step_count all = add_up(record, count->bot, count->step);
        /* A failure of an earlier stage is not held against this one, unless it stopped a bot. */
        bool keeps_failing =
            count->failed > 0 &&
            (all.done == 0 || failures_of_action(record, count) >= LEAST_FAILED_STEPS);
        if (keeps_failing || all.stops > 0) {
            worst = count;
            worst_share = share;
        }
    }
    if (!worst)
        return false;
    add_shortfall(verdict, record, &record->stages.items[stage]);
    if (worst->done == 0)
        VERDICT_SAY(verdict, "the %s bots never did", worst->bot);
    else
        VERDICT_SAY(verdict, "the %s bots spent %s of their time failing at", worst->bot,
                    phrase_quantity(100 * fmin(worst_share, 1), "%").text);
    VERDICT_SAY(verdict,
                " %s (%s done, %s failed); if that is meant, give the step \"may_fail\": true",
                worst->step, phrase_number((double)worst->done).text,
                phrase_number((double)worst->failed).text);
    return true;
}

/* These are the client's own, so that no step fails with them. */
static bool find_failing_operation(const struct record *record, size_t stage,
                                   struct verdict *verdict)
{
    static const enum operation own[] = {OPERATION_PING, OPERATION_MOVE, OPERATION_LOGOFF};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        const char *name = operation_table[own[i]].name;
        double failed = 0, tried = 0;
        for (size_t j = 0; j < record->intervals.count; j++) {
            const struct interval *interval = &record->intervals.items[j];
            if (interval->stage != stage ||
                strcmp(record->operations.items[interval->operation], name) != 0)
                continue;
            failed += (double)interval->failed;
            tried += (double)(interval->failed + interval->succeeded);
        }
        if (failed >= LEAST_FAILURES && failed > MOST_FAILING_SHARE * tried) {
            add_shortfall(verdict, record, &record->stages.items[stage]);
            VERDICT_SAY(verdict, "%s of %s %ss failed", phrase_number(failed).text,
                        phrase_number(tried).text, name);
            return true;
        }
    }
    return false;
}

static void find_script_error(const struct record *record, struct verdict *verdict)
{
    const struct event_group *errors = record_events(record, EVENT_SCRIPT_ERROR);
    if (!errors)
        return;
    add_shortfall(verdict, record, NULL);
    VERDICT_SAY(verdict, "%s bot%s ended with an error, the first at %.400s",
                phrase_number((double)errors->count).text, plural((double)errors->count),
                errors->first.detail);
}

static void find_idle_bot(const struct record *record, struct verdict *verdict)
{
    for (size_t i = 0; i < record->steps.count; i++) {
        const struct step_count *count = &record->steps.items[i];
        if (count->skipped == 0)
            continue;
        struct step_count all = add_up(record, count->bot, NULL);
        if (all.done + all.failed > 0 || all.skipped < LEAST_SKIPS)
            continue;
        add_shortfall(verdict, record, NULL);
        VERDICT_SAY(verdict, "the %s bots did nothing but wait: the condition of %s never held",
                    count->bot, count->step);
        return;
    }
}

/* No lone shard sees enough of the fleet for this. */
static void find_stranded_bots(const struct record *record, struct verdict *verdict)
{
    const struct run_description *run = &record->run.description;
    const struct event_group *stranded = record_events(record, EVENT_STRANDED);
    if (run_lone_shard(run) || !stranded ||
        (double)stranded->count <= TOLERATED_STRANDED_SHARE * run->clients)
        return;
    add_shortfall(verdict, record, NULL);
    VERDICT_SAY(verdict, "%s of %s bots never reached a place",
                phrase_number((double)stranded->count).text, phrase_number(run->clients).text);
}

static void conclude_without_shortfall(const struct record *record, double most_in_world,
                                       struct verdict *verdict)
{
    double done = 0, failed = 0;
    for (size_t i = 0; i < record->steps.count; i++) {
        const struct step_count *count = &record->steps.items[i];
        bool judged = record->stages.items[count->stage].end > record->since;
        done += judged ? (double)count->done : 0;
        failed += judged ? (double)count->failed : 0;
    }
    if (most_in_world == 0) {
        VERDICT_SAY(verdict, "no client was seen in the world");
    } else if (record->steps.count == 0 &&
               measure_counter(record, NULL, COUNTER_BOT_FAILED_STEPS).rise > 0) {
        VERDICT_SAY(verdict, "steps failed, and the run has no record of which");
    } else {
        verdict->outcome = OUTCOME_PASS;
        VERDICT_SAY(verdict, "every client came in");
        if (done + failed > 0)
            VERDICT_SAY(verdict, "; %s of %s steps failed", phrase_number(failed).text,
                        phrase_number(done + failed).text);
    }
}

struct verdict workload_judge(const struct record *record)
{
    struct verdict verdict = {.name = VERDICT_WORKLOAD};
    find_script_error(record, &verdict);
    const struct stage *unseen = NULL;
    double most_in_world = 0;
    bool absent = false, failing = false;
    for (size_t i = 0, sample = 0; i < record->stages.count; i++) {
        const struct stage *stage = &record->stages.items[i];
        size_t first = sample;
        struct attendance attendance = measure_attendance(record, stage, &sample);
        if (sample == first || stage->end <= record->since)
            continue;
        most_in_world = fmax(most_in_world, attendance.most_in_world);
        if (isnan(attendance.awaited) && attendance.most_in_world < stage->clients)
            unseen = stage;
        absent = absent || find_absent_clients(record, stage, attendance, &verdict);
        failing = failing || find_failing_step(record, i, &verdict) ||
                  find_failing_operation(record, i, &verdict);
    }
    find_idle_bot(record, &verdict);
    find_stranded_bots(record, &verdict);
    if (verdict.outcome == OUTCOME_FAIL)
        return verdict;
    if (unseen)
        VERDICT_SAY(&verdict, "stage %s was never seen with its %d clients", unseen->name,
                    unseen->clients);
    else
        conclude_without_shortfall(record, most_in_world, &verdict);
    return verdict;
}
