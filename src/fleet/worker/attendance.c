/* Counts the clients that should be in the world and are not, and the server's answers. */

#include "fleet/worker/worker_local.h"
#include "metrics/operations.h"

enum {
    /* A client that was called at the very end of a stage is not held against it. */
    ENTERING_SECONDS = 5,

    /* Of silence, after which a run without an operator logs in to see that the server is there. */
    PROBE_AFTER_SECONDS = 15,
    LAST_PROBE_AFTER_SECONDS = 1,
};

bool member_is_called(const struct member *member)
{
    return member->wanted && !(member->bot && bot_stays_offline(member->bot));
}

void attendance_note_timing(struct worker *worker, const struct timing *timing)
{
    static const enum operation of_the_connection[] = {OPERATION_PING, OPERATION_LOGIN,
                                                       OPERATION_LOGOFF};
    for (size_t i = 0; timing->outcome == TIMING_UNANSWERED && i < COUNT_OF(of_the_connection); i++)
        worker->attendance.unanswered +=
            strcmp(timing->operation, operation_table[of_the_connection[i]].name) == 0;
}

static void probe_if_silent_for(struct worker *worker, int seconds)
{
    const struct plan *plan = worker->plan;
    struct member *first = &worker->members[0];
    if (worker->attendance.silent_seconds < seconds || plan->has_operator ||
        plan->operator_elsewhere || first->number != 0 || worker->gate.phase != GATE_OPEN ||
        worker->stopping || member_is_called(first) ||
        client_state(first->client) != CLIENT_OFFLINE)
        return;
    first->probing = true;
    first->retry.next_try = fmin(first->retry.next_try, worker->now + LOGIN_LINGER_SECONDS);
    member_nudge(first);
}

void attendance_probe_at_end(struct worker *worker)
{
    probe_if_silent_for(worker, LAST_PROBE_AFTER_SECONDS);
}

static int64_t messages_to(struct member *member)
{
    return ledger_get(client_ledger(member->client), COUNTER_NET_MESSAGES_RECEIVED);
}

void attendance_count(struct worker *worker, double *values)
{
    int wanted = 0, awaited = 0, missing = 0;
    int64_t answers = worker->operator_script ? messages_to(worker->operator_member) : 0;
    for (size_t i = 0; i < worker->member_count; i++) {
        struct member *member = &worker->members[i];
        bool present = ledger_get(client_ledger(member->client), COUNTER_CLIENTS_IN_WORLD) > 0;
        member->has_entered = member->wanted && (member->has_entered || present);
        member->missing &= member->wanted && !present;
        member->seconds_awaited =
            member->wanted && !member->has_entered ? member->seconds_awaited + 1 : 0;
        wanted += member->wanted;
        awaited +=
            member->seconds_awaited > ENTERING_SECONDS || (member->missing && !member->has_entered);
        missing += member->missing;
        answers += messages_to(member);
    }
    struct attendance *attendance = &worker->attendance;
    attendance->silent_seconds = answers > attendance->answers ? 0 : attendance->silent_seconds + 1;
    attendance->answers = answers;
    values[COUNTER_CLIENTS_WANTED] = wanted;
    values[COUNTER_CLIENTS_AWAITED] = awaited;
    values[COUNTER_CLIENTS_MISSING] = missing;
    values[COUNTER_NET_ANSWERS] = (double)answers;
    values[COUNTER_NET_UNANSWERED] = (double)attendance->unanswered;
    probe_if_silent_for(worker, PROBE_AFTER_SECONDS);
}
