/* Finds the faults that look like a lost server: a proxy that forgets a flow, and a wrong clock. */

#include "fleet/worker/worker_local.h"

/* Docker's proxy, before March 2025, forgets a flow this long after the last reply on it. ACE
 * replies from its first port only at the login. */
#define DOCKER_PROXY_SECONDS 90.0

#define SAME_AGE_SECONDS 5.0 /* acks come every 2 s */

static void judge_clock(struct worker *worker, struct clock_reading reading)
{
    double gain = clock_drift_add(&worker->path.drift, reading.received, reading.server_time);
    if (gain == 0 || worker->path.drifting)
        return;
    worker->path.drifting = true;
    worker_event(
        worker, EVENT_NO_CLIENT, true, EVENT_CLOCK_DRIFT,
        "this machine's clock runs %.1f%% %s than the server's, so every time may be wrong by as "
        "much; mend the clock (some WSL 2 hosts have this fault), or run on another machine",
        100 * fabs(gain), gain > 0 ? "faster" : "slower");
}

void path_observe(struct member *member)
{
    struct worker *worker = member->worker;
    worker->path.longest_heard =
        fmax(worker->path.longest_heard, client_heard_seconds(member->client));
    if (worker->number == 0)
        judge_clock(worker, client_clock_reading(member->client));
}

/* If the server stops listening, all clients fail at the same time. If a proxy forgets flows, they
 * fail at the same age of their connection. */
void path_judge_unheard(struct member *member, double age)
{
    struct worker *worker = member->worker;
    bool as_docker = fabs(age - DOCKER_PROXY_SECONDS) < SAME_AGE_SECONDS;
    bool as_before =
        member->unheard_after > 0 && fabs(age - member->unheard_after) < SAME_AGE_SECONDS;
    member->unheard_after = age;
    if (!(as_docker || as_before) || worker->path.longest_heard > age + SAME_AGE_SECONDS ||
        worker->path.broken)
        return;
    worker->path.broken = true;
    struct dispatch fatal = {.kind = DISPATCH_FATAL};
    error_set(&fatal.body.error, EXIT_RUN_FAILED,
              "a proxy or a NAT drops our flow to the server's first port %.0f s after each login, "
              "as Docker's proxy for published ports does before March 2025; aim at the "
              "container's own address, give it the host's network, or upgrade Docker",
              age);
    worker_event(worker, member->number, true, EVENT_PATH_BROKEN, "%s", fatal.body.error.message);
    channel_send(worker->channel, &fatal);
}
