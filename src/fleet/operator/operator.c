/* The operator's day: it settles in after each login, and then works until it is sent away. */

#include "fleet/operator/need.h"
#include "fleet/operator/operator_local.h"

#define AT_HOME_METRES 10.0f

/* Well before its client would give the connection up. */
#define RESCUE_SECONDS 40.0

struct operator_desk *operator_create(struct worker *worker, struct error *error)
{
    struct operator_desk *desk = HEAP_NEW(NULL, struct operator_desk);
    if (!member_init(&desk->member, worker, EVENT_NO_CLIENT, error)) {
        heap_free(desk);
        return NULL;
    }
    desk->home = worker->plan->rules.login.start;
    monitor_init(&desk->monitor);
    mover_init(&desk->mover, worker->plan->scenario);
    reception_init(&desk->reception, worker->plan->scenario);
    if (worker->plan->scenario->survey.enabled)
        desk->surveyor = surveyor_create(worker);
    return desk;
}

void operator_destroy(struct operator_desk *desk)
{
    if (!desk)
        return;
    dialogue_drop(&desk->dialogue);
    surveyor_destroy(desk->surveyor);
    mover_release(&desk->mover);
    reception_release(&desk->reception);
    member_release(&desk->member);
    heap_free(desk);
}

struct member *operator_member(struct operator_desk *desk)
{
    return &desk->member;
}

void operator_go_home(struct operator_desk *desk,
                      void (*then)(struct operator_desk *desk, struct reply reply))
{
    if (position_distance(&client_arrival(desk->member.client)->position, &desk->home) >
        AT_HOME_METRES)
        dialogue_go(desk, &desk->home, then);
    else if (then)
        then(desk, (struct reply){REPLY_ARRIVAL, "", desk->member.worker->now});
}

/* Ends the run if the command that tried the scenario's need was refused or ignored. */
static void judge_rights(struct operator_desk *desk, struct reply reply)
{
    struct worker *worker = desk->member.worker;
    const struct scenario *scenario = worker->plan->scenario;
    struct error error;
    if (reply.kind == REPLY_REFUSAL)
        operator_level_suffices(scenario, desk->member.credentials->account, 0, &error);
    else if (reply.kind == REPLY_SILENCE)
        error_set(&error, EXIT_RUN_FAILED,
                  "%s needs the operator to %s, and the server ignored its command; see the "
                  "server's log",
                  scenario->name, operator_need_of(scenario).purpose);
    if (reply.kind == REPLY_REFUSAL || reply.kind == REPLY_SILENCE)
        worker_fail(worker, &error);
    else
        lookup_places(desk);
}

static void try_rights(struct operator_desk *desk, struct reply unused)
{
    (void)unused;
    const struct worker *worker = desk->member.worker;
    int level =
        worker->gate.phase == GATE_OPEN ? 0 : operator_need_of(worker->plan->scenario).level;
    if (level == LEVEL_TO_MOVE)
        dialogue_go(desk, &desk->home, judge_rights);
    else if (level == LEVEL_TO_WATCH)
        dialogue_ask(
            desk, &(struct question){"serverstatus", {"Server Status"}, judge_rights, false}, "");
    else
        lookup_places(desk);
}

/* Monsters that went for it would add to the load, and leave the bots alone. */
static void hide_from_monsters(struct operator_desk *desk, struct reply immortality)
{
    if (immortality.kind == REPLY_TEXT)
        dialogue_ask(desk, &(struct question){"attackable", {"Monsters will"}, try_rights, false},
                     "off");
    else
        try_rights(desk, immortality);
}

/* A login can take the immortality away again. An operator without the right to it cannot leave the
 * place where it was made, and does without. */
static void settle_in(struct operator_desk *desk)
{
    desk->state = DESK_SETTLING;
    monitor_resume(&desk->monitor);
    dialogue_ask(desk, &(struct question){"neversaydie", {"immortal"}, hide_from_monsters, false},
                 "");
}

static double work(struct operator_desk *desk)
{
    double due = INFINITY;
    if (desk->state != DESK_AT_WORK)
        return due;
    bool open = desk->member.worker->gate.phase == GATE_OPEN;
    if (open && !desk->dialogue.question.command)
        due = monitor_update(desk);
    if (desk->surveyor && !desk->dialogue.question.command)
        due = fmin(due, surveyor_update(desk));
    if (!desk->dialogue.question.command)
        due = fmin(due, mover_update(desk));
    return desk->dialogue.question.command ? INFINITY : due;
}

/* ACE keeps a player in portal space until the landblock has loaded, saves it there, and does the
 * same at its next login. It does take commands meanwhile. */
static double leave_endless_teleport(struct operator_desk *desk, double now)
{
    if (desk->rescue_time == 0)
        desk->rescue_time = now + RESCUE_SECONDS;
    if (now < desk->rescue_time)
        return desk->rescue_time;
    worker_event(
        desk->member.worker, EVENT_NO_CLIENT, false, "operator-stuck",
        "the server left the operator in portal space at %s for %.0f s; it goes back to the start",
        position_text(&client_player(desk->member.client)->position).text, RESCUE_SECONDS);
    dialogue_tell_go(desk, &desk->home);
    desk->dialogue.stuck = desk->dialogue.question.teleports;
    return desk->rescue_time = INFINITY;
}

double operator_update(struct operator_desk *desk, double now)
{
    enum client_state state = client_state(desk->member.client);
    if (state != CLIENT_IN_PORTAL_SPACE)
        desk->rescue_time = 0;
    if (!desk->member.wanted && desk->state == DESK_AT_WORK)
        monitor_leave(desk);
    if (!desk->member.wanted || (state != CLIENT_IN_WORLD && state != CLIENT_IN_PORTAL_SPACE)) {
        desk->state = DESK_AWAY;
        dialogue_drop(&desk->dialogue);
        return desk->surveyor ? surveyor_wait_for_server(desk->surveyor) : INFINITY;
    }
    reception_answer(desk);
    if (state == CLIENT_IN_PORTAL_SPACE)
        return leave_endless_teleport(desk, now);
    if (desk->state == DESK_AWAY)
        settle_in(desk);
    dialogue_update(desk, now);
    double due = work(desk);
    return fmin(due, dialogue_deadline(&desk->dialogue));
}

bool operator_is_ready(const struct operator_desk *desk)
{
    return desk->state == DESK_AT_WORK;
}

void operator_hear(struct operator_desk *desk, const char *text)
{
    dialogue_hear(&desk->dialogue, text);
}

void operator_summon(struct operator_desk *desk, const struct summons *summons)
{
    mover_add(&desk->mover, summons);
    member_nudge(&desk->member);
}

void operator_note_timing(struct operator_desk *desk, const struct member *member,
                          const struct timing *timing)
{
    if (desk->surveyor)
        surveyor_note_timing(desk->surveyor, member, timing);
}

void operator_take_figures(struct operator_desk *desk, struct counter_sample *sample)
{
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        if (!isnan(desk->monitor.unsent.value[i]))
            sample->value[i] = desk->monitor.unsent.value[i];
        desk->monitor.unsent.value[i] = NAN;
    }
}
