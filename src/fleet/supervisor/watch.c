/* What only the whole fleet's figures can show: a lost server, strangers, a reason to abort. */

#include "fleet/supervisor/supervisor_local.h"
#include "results/analysis/threshold.h"

/* Each check reads the run back, so they grow rarer as it grows longer. */
#define ABORT_CHECK_SECONDS 2.0
#define ABORT_CHECK_SHARE   0.01

enum {
    CROWDED_READINGS = 2 /* in a row: one may have crossed a login of ours */
};

static void measure_server(struct supervisor *supervisor, struct counter_sample *sample)
{
    pid_t process = supervisor->plan->server_process;
    if (!process || supervisor->watch.process_lost)
        return;
    struct process_usage usage = {NAN, NAN};
    supervisor->watch.process_lost = !machine_process_usage(process, &usage);
    sample->value[COUNTER_SERVER_RSS_BYTES] = usage.resident_bytes;
    sample->value[COUNTER_SERVER_CPU_SECONDS] = usage.cpu_seconds;
    if (supervisor->watch.process_lost)
        supervisor_event(supervisor, EVENT_SERVER_LOST, "the server's process %d has ended",
                         process);
}

/* Clients notice silence at different times, and the first may be back before the last has left. */
static void watch_for_outage(struct supervisor *supervisor, const struct watched_second *now)
{
    struct watch *watch = &supervisor->watch;
    double most_in_world = 0;
    double dropped = 0;
    for (size_t i = 0; i < MIN(watch->seconds, WATCH_SECONDS); i++) {
        most_in_world = fmax(most_in_world, watch->recent[i].in_world);
        dropped = fmax(dropped, now->disconnects - watch->recent[i].disconnects);
    }
    /* One client alone tells nothing of the server while it answers others, such as the operator.
     */
    bool everybody = dropped > 1 && (dropped >= most_in_world ||
                                     (now->in_world == 0 && 2 * dropped >= most_in_world));
    if (everybody && !watch->server_lost)
        supervisor_event(supervisor, EVENT_SERVER_LOST,
                         "the server dropped every client: %.0f within %d s", dropped,
                         WATCH_SECONDS);
    else if (watch->server_lost && now->in_world > 0 && dropped == 0)
        supervisor_event(supervisor, "server-back", "the clients are getting in again");
    else
        return;
    watch->server_lost = !watch->server_lost;
}

static void watch_for_strangers(struct supervisor *supervisor, int population)
{
    struct watch *watch = &supervisor->watch;
    int ours = 0;
    for (size_t i = 0; i < WATCH_SECONDS; i++)
        ours = MAX(ours, watch->recent[i].accounts_online + supervisor->plan->has_operator);
    ours += plan_players_elsewhere(supervisor->plan);
    watch->crowded_readings = population > ours ? watch->crowded_readings + 1 : 0;
    if (watch->crowded_readings != CROWDED_READINGS)
        return;
    struct error error;
    error_set(&error, EXIT_RUN_FAILED,
              "other players logged in (%d online, at most %d of them ours), so the fleet logged "
              "off; add --allow-players to run beside them",
              population, ours);
    supervisor_event(supervisor, "other-players", "%s", error.message);
    supervisor_stop(supervisor, RUN_FAILED, &error);
}

void watch_second(struct supervisor *supervisor, struct second_dispatch *second)
{
    struct watch *watch = &supervisor->watch;
    const double *values = second->counters.value;
    const struct watched_second now = {values[COUNTER_CLIENTS_IN_WORLD],
                                       values[COUNTER_NET_DISCONNECTS], second->accounts_online};
    measure_server(supervisor, &second->counters);
    watch_for_outage(supervisor, &now);
    watch->recent[watch->seconds++ % WATCH_SECONDS] = now;
    if (second->population >= 0 && !supervisor->plan->allow_players)
        watch_for_strangers(supervisor, second->population);
}

void watch_abort_conditions(struct supervisor *supervisor)
{
    const struct text_list *conditions = &supervisor->plan->scenario->abort_when;
    double elapsed = supervisor->latest.elapsed;
    if (conditions->count == 0 || supervisor->status != RUN_RUNNING ||
        elapsed < supervisor->watch.next_abort_check || !supervisor_commit(supervisor))
        return;
    for (size_t i = 0; i < conditions->count; i++) {
        struct threshold condition;
        struct verdict verdict;
        struct error error;
        if (!threshold_parse(conditions->items[i], NULL, &condition, &error) ||
            !threshold_evaluate(&condition, supervisor->store,
                                recorder_run_id(supervisor->recorder), 0, &verdict, &error)) {
            supervisor_stop(supervisor, RUN_FAILED, &error);
        } else if (verdict.outcome == OUTCOME_PASS) {
            error_set(&error, EXIT_VERDICT_FAILED, "aborted, because %s: %s", condition.text,
                      verdict.detail);
            supervisor->watch.aborted = (struct verdict){VERDICT_ABORT_WHEN, OUTCOME_FAIL, ""};
            VERDICT_SAY(&supervisor->watch.aborted, "%s came true", condition.text);
            supervisor_event(supervisor, EVENT_ABORTED, "%s", error.message);
            supervisor_stop(supervisor, RUN_FINISHED, &error);
            return;
        }
    }
    supervisor->watch.next_abort_check =
        elapsed + ABORT_CHECK_SECONDS + elapsed * ABORT_CHECK_SHARE;
}
