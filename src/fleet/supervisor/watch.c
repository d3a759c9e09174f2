/* What only the whole fleet's figures can show of the server: that it is lost. */

#include "fleet/supervisor/supervisor_local.h"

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
    /* One client's silence does not show that the server is lost, if it still answers others such
     * as the operator. */
    bool everybody = dropped > 1 && (dropped >= most_in_world ||
                                     (now->in_world == 0 && 2 * dropped >= most_in_world));
    if (everybody && !watch->server_lost && supervisor->status != RUN_FAILED)
        supervisor_event(supervisor, EVENT_SERVER_LOST,
                         "the server dropped every client: %.0f within %d s", dropped,
                         WATCH_SECONDS);
    else if (watch->server_lost && now->in_world > 0 && dropped == 0)
        supervisor_event(supervisor, "server-back", "the clients are getting in again");
    else
        return;
    watch->server_lost = !watch->server_lost;
}

void watch_second(struct supervisor *supervisor, struct second_dispatch *second)
{
    struct watch *watch = &supervisor->watch;
    const double *values = second->counters.value;
    const struct watched_second now = {values[COUNTER_CLIENTS_IN_WORLD],
                                       values[COUNTER_NET_DISCONNECTS]};
    measure_server(supervisor, &second->counters);
    watch_for_outage(supervisor, &now);
    watch->recent[watch->seconds++ % WATCH_SECONDS] = now;
}
