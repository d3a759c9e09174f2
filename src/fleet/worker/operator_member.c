/* The operator as a member of the first worker: what its script is told, and what it can do. */

#include "fleet/worker/surveyor_local.h"

static void on_event(void *worker, const char *kind, const char *detail)
{
    worker_event(worker, EVENT_NO_CLIENT, false, kind, "%s", detail);
}

static void on_fail(void *worker, const struct error *error)
{
    worker_fail(worker, error);
}

static void on_send(void *worker, const struct dispatch *dispatch)
{
    worker_broadcast(worker, dispatch);
}

static void on_met(void *context, const char *player)
{
    struct worker *worker = context;
    census_meet(worker->operator_member, player);
}

static struct surveyor *surveyor_of(void *worker)
{
    return ((struct worker *)worker)->surveyor;
}

static enum survey_task on_survey_task(void *worker, bool is_idle, double *due)
{
    return surveyor_next_task(surveyor_of(worker), is_idle, due);
}

static void on_survey_polled(void *worker, const char *reply, double asked)
{
    surveyor_take_poll(surveyor_of(worker), reply, asked);
}

static void on_survey_threw(void *worker)
{
    surveyor_take_exception(surveyor_of(worker));
}

static void on_survey_counted(void *worker, double landblocks)
{
    schedule_note_loaded(surveyor_of(worker), landblocks);
}

/* Then the number of players online may never show that one of them is not ours. */
static bool count_is_in_doubt(const struct plan *plan)
{
    return census_is_wanted(plan) && (plan->scenario->relogs || plan->shard_count);
}

bool operator_member_create(struct worker *worker, struct error *error)
{
    const struct plan *plan = worker->plan;
    struct member *member = HEAP_NEW(NULL, struct member);
    if (!member_init(member, worker, EVENT_NO_CLIENT, error)) {
        heap_free(member);
        return false;
    }
    struct operator_hooks hooks = {worker,
                                   on_event,
                                   on_fail,
                                   on_send,
                                   count_is_in_doubt(plan) ? on_met : NULL,
                                   on_survey_task,
                                   on_survey_polled,
                                   on_survey_threw,
                                   on_survey_counted};
    worker->operator_member = member;
    worker->operator_script = operator_create(plan, member->client, &hooks);
    if (plan->scenario->survey.enabled)
        worker->surveyor = surveyor_create(worker);
    return true;
}

void operator_member_destroy(struct worker *worker)
{
    surveyor_destroy(worker->surveyor);
    operator_destroy(worker->operator_script);
    if (worker->operator_member)
        member_release(worker->operator_member);
    heap_free(worker->operator_member);
}

double operator_member_update(struct worker *worker)
{
    const struct member *member = worker->operator_member;
    struct run_phase phase = {worker->gate.phase == GATE_OPEN, worker->gate.opening.standin,
                              worker->stages_begun, worker_stage(worker)};
    double due = INFINITY;
    if (member->wanted)
        due = operator_update(worker->operator_script, worker->now, phase);
    else
        operator_leave(worker->operator_script, worker->now);
    enum client_state state = client_state(member->client);
    bool is_away = !member->wanted || (state != CLIENT_IN_WORLD && state != CLIENT_IN_PORTAL_SPACE);
    return worker->surveyor && is_away ? surveyor_wait_for_server(worker->surveyor) : due;
}
