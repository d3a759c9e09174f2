/*
 * Does no harm. The operator logs in first and then one bot, alone; the ramp starts only if the
 * server is empty, has room for the run, and made that bot an ordinary player. Each shard does
 * this for itself, and takes as many players to be ours as the others can have.
 */

#include "fleet/guards.h"
#include "fleet/operator/replies.h"
#include "fleet/worker/worker_local.h"

#define ANSWER_SECONDS     10.0
#define LOOK_AGAIN_SECONDS 0.25

bool gate_admit(struct member *member, const struct login_roster *roster)
{
    struct worker *worker = member->worker;
    enum gate_phase first = worker->operator_script ? GATE_OPERATOR : GATE_FIRST_LOGIN;
    worker->gate.opening.session_limit = roster->session_limit;
    worker->gate.opening.standin = strcmp(roster->world, STANDIN_WORLD_NAME) == 0;
    worker->gate.opening.server_clock_ahead = roster->clock_ahead;
    bool before_start = worker->now + GUARD_SHARD_LEEWAY_SECONDS < worker->gate.appointed;
    int strangers =
        roster->players_online -
        plan_players_elsewhere(worker->plan, before_start ? 0 : worker->plan->scenario->clients);
    struct error error;
    if (worker->gate.phase != first || (guard_session_limit(worker->plan, roster, &error) &&
                                        guard_other_players(worker->plan, strangers, &error)))
        return true;
    worker_fail(worker, &error);
    return false;
}

static void refuse_staff(struct member *member)
{
    struct error error;
    guard_refuse_staff(member->credentials->account, &error);
    worker_fail(member->worker, &error);
}

void gate_hear(struct member *member, const char *text)
{
    struct worker *worker = member->worker;
    if (worker->gate.phase != GATE_RIGHTS || member != &worker->members[0])
        return;
    if (strstr(text, GUARD_STAFF_MARK))
        refuse_staff(member);
    else if (reply_is_refusal(text))
        worker->gate.deadline = worker->now;
}

static void refuse_world(struct worker *worker)
{
    const struct scenario *scenario = worker->plan->scenario;
    struct error error;
    error_set(&error, EXIT_BAD_INPUT,
              "%s needs %s%s%s in sight of a bot, and the first sees none at %s; use the generated "
              "world (\"portalstorm world\"), or a scenario for any world, such as nightly, mixed "
              "or retail-tour",
              scenario->name, scenario->needs->name ? "\"" : "",
              scenario->needs->name ? scenario->needs->name : "another kind of object",
              scenario->needs->name ? "\"" : "",
              position_text(&client_player(worker->members[0].client)->position).text);
    worker_fail(worker, &error);
}

static double enter_phase(struct worker *worker, enum gate_phase phase)
{
    worker->gate.phase = phase;
    worker->gate.deadline = worker->now + ANSWER_SECONDS;
    member_nudge(&worker->members[0]);
    return worker->now;
}

/* A shard that is late keeps to the others' timetable, and so misses the beginning. */
static double open_when_appointed(struct worker *worker)
{
    struct gate *gate = &worker->gate;
    if (worker->now < gate->appointed)
        return gate->appointed;
    bool keeps_time =
        !isnan(gate->appointed) && (gate->opening.late <= 0 || worker->plan->shard_count);
    gate->opening.time = keeps_time ? gate->appointed : worker->now;
    member_nudge(&worker->members[0]);
    worker_broadcast(worker, &(struct dispatch){DISPATCH_OPEN, .body.opening = gate->opening});
    return worker->now;
}

double gate_update(struct worker *worker)
{
    struct gate *gate = &worker->gate;
    struct member *first = &worker->members[0];
    const struct selector *needs = worker->plan->scenario->needs;
    if (gate->phase == GATE_OPERATOR) {
        if (worker->operator_script && !operator_is_ready(worker->operator_script)) {
            member_want(worker->operator_member, true, worker->now);
            return INFINITY;
        }
        member_want(first, true, worker->now);
        return enter_phase(worker, GATE_FIRST_LOGIN);
    }
    if (client_state(first->client) != CLIENT_IN_WORLD)
        return INFINITY;
    if (gate->phase == GATE_FIRST_LOGIN) {
        client_type(first->client, GUARD_STAFF_QUESTION);
        return enter_phase(worker, GATE_RIGHTS);
    }
    if (gate->phase == GATE_RIGHTS)
        return worker->now < gate->deadline ? gate->deadline
                                            : enter_phase(worker, GATE_SURROUNDINGS);
    if (gate->phase == GATE_APPOINTMENT)
        return open_when_appointed(worker);
    if (gathering_holds_bot(first) && !worker->plan->operator_elsewhere) {
        gate->deadline = worker->now + ANSWER_SECONDS;
        return worker->now + LOOK_AGAIN_SECONDS;
    }
    if (!needs || bot_sees(first->bot, needs)) {
        gate->phase = GATE_APPOINTMENT;
        gate->opening.late = worker->now - gate->appointed;
        return open_when_appointed(worker);
    }
    if (worker->now >= gate->deadline)
        refuse_world(worker);
    return worker->now + LOOK_AGAIN_SECONDS;
}
