/*
 * Finds the most clients that hold. The load rises by steps until a threshold gives or somebody
 * cannot get in; halving then narrows the gap; and the last count that held must hold again for
 * longer than ACE's interval between saves. Each step is a stage, judged over its hold alone.
 * One that gives is tried again, since a server can still be busy with the logins. A step that
 * leaves a backlog would break every later one, so the load first falls back until that is gone.
 */

#include "base/units.h"
#include "fleet/supervisor/supervisor_local.h"
#include "metrics/operations.h"
#include "results/analysis/generator.h"
#include "results/analysis/measure.h"
#include "results/analysis/threshold.h"
#include "results/analysis/workload.h"

/* The search ends when the counts that passed and failed are this close. It also backs off by this
 * much. */
#define PRECISION 0.08

/* For the last logins of a ramp. */
#define SETTLING_SHARE_OF_RAMP 0.5
#define LOGOFF_SECONDS         8.0 /* until those who leave have left the world */

/* So that every worker has the next stage before it starts. */
#define NOTICE_SECONDS 2.0

/* The server has a backlog if the pings of the last few seconds took this much longer than ever. */
#define BACKLOG_MS               500.0
#define BACKLOG_SPAN_SECONDS     10.0
#define LONGEST_RECOVERY_SECONDS 300.0

static const struct timed_stage *last_stage(const struct supervisor *supervisor)
{
    return &supervisor->timetable.stages.items[supervisor->timetable.stages.count - 1];
}

static double judged_from(const struct supervisor *supervisor)
{
    const struct capacity_search *rules = &supervisor->plan->scenario->search;
    return last_stage(supervisor)->end -
           (supervisor->search.confirming ? rules->confirm : rules->hold);
}

static int most_allowed(const struct supervisor *supervisor)
{
    const struct plan *plan = supervisor->plan;
    int limit = supervisor->search.session_limit;
    return limit > 0 ? MIN(plan->scenario->clients, limit - plan->has_operator)
                     : plan->scenario->clients;
}

static void add_stage(struct supervisor *supervisor, const char *purpose,
                      struct scenario_stage stage)
{
    struct search *search = &supervisor->search;
    int before = last_stage(supervisor)->stage.clients;
    struct dispatch dispatch = {
        DISPATCH_STAGE, .body.stage = {"", stage, supervisor->latest.elapsed + NOTICE_SECONDS}};
    struct stage_dispatch *next = &dispatch.body.stage;
    text_append(next->name, sizeof next->name, "%s-%d", purpose, stage.clients);
    supervisor_tell_workers(supervisor, &dispatch);
    next->stage.name = next->name;
    timetable_append(&supervisor->timetable, &next->stage, next->start);
    search->spare_since = 0;
    if (stage.clients != before) {
        search->loop_percent = NAN;
        search->loop_reading_is_late = stage.clients < before;
    }
}

static void add_step(struct supervisor *supervisor, int clients, bool confirming)
{
    const struct capacity_search *rules = &supervisor->plan->scenario->search;
    int before = last_stage(supervisor)->stage.clients;
    double settling =
        fmax(rules->ramp * SETTLING_SHARE_OF_RAMP, clients < before ? LOGOFF_SECONDS : 0);
    supervisor->search.trying = clients;
    supervisor->search.confirming = confirming;
    add_stage(
        supervisor, confirming ? "confirm" : "try",
        (struct scenario_stage){.clients = clients,
                                .ramp = clients == before ? 0 : rules->ramp,
                                .hold = settling + (confirming ? rules->confirm : rules->hold)});
}

enum step_result {
    STEP_HELD,
    STEP_GAVE,
    STEP_UNJUDGED,
};

/* A short step may leave some thresholds unjudged. The step that confirms the answer must judge
 * them all. */
static enum step_result judge_thresholds(const struct supervisor *supervisor,
                                         const struct record *record, char *what, size_t size)
{
    const struct text_list *thresholds = &supervisor->plan->scenario->thresholds;
    size_t passed = 0;
    for (size_t i = 0; i < thresholds->count; i++) {
        struct threshold threshold;
        struct error error;
        if (!threshold_parse(thresholds->items[i], NULL, &threshold, &error))
            continue;
        struct verdict verdict = threshold_judge(&threshold, record);
        passed += verdict.outcome == OUTCOME_PASS;
        if (verdict.outcome != OUTCOME_PASS) {
            *what = '\0';
            text_append(what, size, "%s (%s)", threshold.text, verdict.detail);
        }
        if (verdict.outcome == OUTCOME_FAIL)
            return STEP_GAVE;
    }
    return passed >= (supervisor->search.confirming ? thresholds->count : 1) ? STEP_HELD
                                                                             : STEP_UNJUDGED;
}

/* Among many bots that log off by themselves, some always have. */
static bool is_everybody_in(const struct supervisor *supervisor, const struct record *record,
                            int clients)
{
    if (measure_counter(record, NULL, COUNTER_NET_DISCONNECTS).rise > 0)
        return false;
    if (!supervisor->plan->scenario->relogs)
        return measure_counter(record, NULL, COUNTER_CLIENTS_IN_WORLD).min >= clients;
    return measure_counter(record, NULL, COUNTER_CLIENTS_AWAITED).last == 0 &&
           measure_counter(record, NULL, COUNTER_CLIENTS_MISSING).min == 0;
}

/* Says what gave, or what could not be judged. */
static enum step_result judge_load(struct supervisor *supervisor, const struct record *record,
                                   char *what, size_t size)
{
    enum step_result result = judge_thresholds(supervisor, record, what, size);
    if (result == STEP_GAVE) {
        supervisor->search.steps_failed = false;
        return result;
    }
    int clients = last_stage(supervisor)->stage.clients;
    struct counter_measure in_world = measure_counter(record, NULL, COUNTER_CLIENTS_IN_WORLD);
    struct verdict workload = workload_judge(record);
    bool stayed = is_everybody_in(supervisor, record, clients);
    bool kept_up = generator_judge(record).outcome != OUTCOME_FAIL;
    if (stayed && kept_up && workload.outcome == OUTCOME_PASS) {
        supervisor->search.workload = workload;
        return result;
    }
    *what = '\0';
    supervisor->search.steps_failed = stayed && kept_up;
    if (!stayed)
        text_append(what, size, "the clients' stay (only %.0f to %.0f were in the world)",
                    in_world.min, in_world.max);
    else if (!kept_up)
        text_append(what, size, "the generator's timing");
    else
        text_append(what, size, "the workload (%.350s)", workload.detail);
    return STEP_GAVE;
}

static void blame(struct supervisor *supervisor, const struct record *record)
{
    const struct plan *plan = supervisor->plan;
    struct search *search = &supervisor->search;
    pid_t server = plan->standin ? supervisor->standin : plan->server_process;
    double resent = measure_rate(record, COUNTER_NET_RESENDS) +
                    measure_rate(record, COUNTER_NET_RESEND_REQUESTS);
    if (search->gave && limit_name(&search->evidence, NULL, 0) == LIMIT_SERVER) {
        search->higher_evidence = search->evidence;
        search->higher_clients = search->gave;
    }
    search->evidence = (struct limit_evidence){
        .generator_failed = generator_judge(record).outcome == OUTCOME_FAIL,
        .server_lost = supervisor->watch.server_lost || supervisor->watch.process_lost,
        .shared_machine = supervisor->shares_machine,
        .spare_cores = (machine_spare_seconds() - search->spare_seconds) /
                       (machine_now() - search->spare_since),
        .server_cores_used = measure_rate(record, COUNTER_SERVER_CPU_SECONDS),
        .server_cores_allowed = server ? (double)machine_cores(server) : NAN,
        .server_tick_ms = measure_counter(record, NULL, COUNTER_SERVER_TICK_MS).max,
        .resent_share = resent / (measure_rate(record, COUNTER_NET_PACKETS_SENT) +
                                  measure_rate(record, COUNTER_NET_PACKETS_RECEIVED)),
        .server_loop_percent = search->loop_percent,
    };
}

static bool judge_step(struct supervisor *supervisor, struct error *error)
{
    struct search *search = &supervisor->search;
    struct record record = {0};
    bool loaded = record_load(&record, supervisor->store, recorder_run_id(supervisor->recorder),
                              RECORD_SAMPLES | RECORD_INTERVALS | RECORD_STEPS,
                              judged_from(supervisor), error);
    int clients = last_stage(supervisor)->stage.clients;
    char what[sizeof search->what_gave] = "";
    enum step_result result =
        loaded ? judge_load(supervisor, &record, what, sizeof what) : STEP_GAVE;
    if (result == STEP_UNJUDGED) {
        text_append(search->obstacle, sizeof search->obstacle,
                    "%s could not be judged at %d clients", what, clients);
    } else if (result == STEP_HELD) {
        search->held = clients;
        search->confirmed = search->confirming;
        if (search->generator.outcome != OUTCOME_FAIL)
            search->generator = generator_judge(&record);
        search->doubting = false;
        supervisor_event(supervisor, EVENT_STEP_HELD, "%d clients held", clients);
    } else if (loaded && !search->confirming && !search->doubting) {
        search->doubting = true;
        supervisor_event(supervisor, EVENT_STEP_DOUBTED, "%d clients broke %s; trying again",
                         clients, what);
    } else if (loaded) {
        search->doubting = false;
        blame(supervisor, &record);
        search->gave = clients;
        if (search->confirming)
            search->held = (int)(clients * (1 - PRECISION));
        text_copy(search->what_gave, sizeof search->what_gave, what);
        search->generator = generator_judge(&record);
        supervisor_event(supervisor, EVENT_STEP_GAVE, "%d clients broke %s", clients, what);
    }
    record_release(&record);
    return loaded;
}

/* False when the search is over. */
static bool choose_step(struct supervisor *supervisor)
{
    const struct search *search = &supervisor->search;
    const struct capacity_search *rules = &supervisor->plan->scenario->search;
    int most = most_allowed(supervisor);
    if (search->confirmed || *search->obstacle ||
        (search->gave > 0 && search->held == 0 && search->gave <= 1))
        return false;
    if (search->doubting)
        add_step(supervisor, search->trying, false);
    else if (search->gave == 0 && search->held < most)
        add_step(supervisor, MIN(search->held ? search->held + rules->step : rules->start, most),
                 false);
    else if (!search->confirming && search->gave - search->held > MAX(1, PRECISION * search->held))
        add_step(supervisor, (search->held + search->gave) / 2, false);
    else
        add_step(supervisor, search->held, true);
    return true;
}

static bool find_backlog(struct supervisor *supervisor, bool *has_backlog, struct error *error)
{
    struct search *search = &supervisor->search;
    const struct timed_stage *last = last_stage(supervisor);
    struct record record = {0};
    bool loaded = record_load(&record, supervisor->store, recorder_run_id(supervisor->recorder),
                              RECORD_INTERVALS, last->end - BACKLOG_SPAN_SECONDS, error);
    struct timings *pings = &supervisor->scratch;
    memset(pings, 0, sizeof *pings);
    for (size_t i = 0; i < record.intervals.count; i++) {
        const struct interval *interval = &record.intervals.items[i];
        if (interval->stage == supervisor->timetable.stages.count - 1 &&
            strcmp(record.operations.items[interval->operation],
                   operation_table[OPERATION_PING].name) == 0)
            interval_add_to(interval, pings);
    }
    double median_ms = histogram_percentile_ms(&pings->durations, 50);
    if (pings->succeeded > 0 && (search->least_ping_ms == 0 || median_ms < search->least_ping_ms))
        search->least_ping_ms = median_ms;
    *has_backlog = pings->succeeded == 0 || pings->failed > 0 ||
                   median_ms > search->least_ping_ms + BACKLOG_MS;
    record_release(&record);
    return loaded;
}

/* False when the search is over. */
static bool recover(struct supervisor *supervisor)
{
    struct search *search = &supervisor->search;
    if (search->recovering_since == 0)
        search->recovering_since = supervisor->latest.elapsed;
    if (supervisor->latest.elapsed > search->recovering_since + LONGEST_RECOVERY_SECONDS) {
        text_append(search->obstacle, sizeof search->obstacle,
                    "the server had not caught up with %d clients after %s",
                    last_stage(supervisor)->stage.clients,
                    duration_text(LONGEST_RECOVERY_SECONDS).text);
        return false;
    }
    add_stage(supervisor, "recover",
              (struct scenario_stage){
                  .clients = MAX(search->held, 1), .hold = BACKLOG_SPAN_SECONDS, .warm_up = true});
    return true;
}

/* False when the search is over; the error is set if that is for a fault of ours. */
static bool end_stage(struct supervisor *supervisor, struct error *error)
{
    struct search *search = &supervisor->search;
    bool has_backlog;
    if (!find_backlog(supervisor, &has_backlog, error) ||
        (!last_stage(supervisor)->stage.warm_up && !judge_step(supervisor, error)) ||
        supervisor->watch.process_lost)
        return false;
    bool is_overloaded = search->recovering_since > 0 || search->doubting ||
                         (search->gave > 1 && search->gave == search->trying);
    if (is_overloaded && has_backlog)
        return recover(supervisor);
    if (search->recovering_since > 0)
        supervisor_event(supervisor, EVENT_STEP_RECOVERED, "the server caught up in %s",
                         duration_text(supervisor->latest.elapsed - search->recovering_since).text);
    search->recovering_since = 0;
    return choose_step(supervisor);
}

/* A server that is swamped can answer the operator too late for the step that swamped it. */
void search_note_second(struct search *search, const struct counter_sample *sample)
{
    double percent = sample->value[COUNTER_SERVER_LOOP_BUSY_PERCENT];
    if (isnan(percent))
        return;
    double *peak = search->loop_reading_is_late ? &search->evidence.server_loop_percent
                                                : &search->loop_percent;
    *peak = fmax(*peak, percent);
    search->loop_reading_is_late = false;
}

void search_update(struct supervisor *supervisor)
{
    const struct scenario *scenario = supervisor->plan->scenario;
    struct search *search = &supervisor->search;
    if (!scenario->search.step || !supervisor->opened || supervisor->status != RUN_RUNNING)
        return;
    double elapsed = supervisor->latest.elapsed;
    if (search->spare_since == 0 && elapsed >= judged_from(supervisor)) {
        search->spare_since = machine_now();
        search->spare_seconds = machine_spare_seconds();
    }
    bool out_of_time = elapsed >= scenario->duration;
    if (elapsed < last_stage(supervisor)->end && !out_of_time)
        return;
    struct error error = {0};
    if (out_of_time || !end_stage(supervisor, &error))
        supervisor_stop(supervisor, *error.message ? RUN_FAILED : RUN_FINISHED, &error);
}
