/* The operator's day: it settles in after each login, and then works until it is sent away. */

#include "fleet/operator/need.h"
#include "fleet/operator/operator_local.h"

struct operator_desk *operator_create(struct worker *worker, struct error *error)
{
    struct operator_desk *desk = HEAP_NEW(NULL, struct operator_desk);
    if (!member_init(&desk->member, worker, EVENT_NO_CLIENT, error)) {
        heap_free(desk);
        return NULL;
    }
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
    else
        desk->state = DESK_AT_WORK;
    if (desk->state != DESK_AT_WORK)
        worker_fail(worker, &error);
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
        desk->state = DESK_AT_WORK;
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
    if (!desk->home.cell)
        desk->home = client_arrival(desk->member.client)->position;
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
    if (open && !desk->dialogue.question.command)
        due = fmin(due, mover_update(desk));
    return desk->dialogue.question.command ? INFINITY : due;
}

double operator_update(struct operator_desk *desk, double now)
{
    enum client_state state = client_state(desk->member.client);
    if (!desk->member.wanted && desk->state == DESK_AT_WORK)
        monitor_leave(desk);
    if (!desk->member.wanted || (state != CLIENT_IN_WORLD && state != CLIENT_IN_PORTAL_SPACE)) {
        desk->state = DESK_AWAY;
        dialogue_drop(&desk->dialogue);
        return desk->surveyor ? surveyor_wait_for_server(desk->surveyor) : INFINITY;
    }
    reception_answer(desk);
    if (state == CLIENT_IN_PORTAL_SPACE)
        return INFINITY;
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
