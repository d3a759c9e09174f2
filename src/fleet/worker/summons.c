/*
 * How a bot asks the operator to prepare or move it: by a dispatch if the operator is on this
 * machine, and otherwise by a note, which it repeats until the operator has answered.
 */

#include "fleet/worker/worker_local.h"

#define REPEAT_SECONDS   3.0
#define PATIENCE_SECONDS 30.0

void member_send_note(struct member *member, const char *recipient, const struct note *note)
{
    char text[NOTE_TEXT_BYTES];
    note_write(&member->worker->plan->note_key, client_player(member->client)->name, note, text);
    client_tell(member->client, recipient, text);
}

void summons_make(struct member *member, const struct place *place)
{
    struct worker *worker = member->worker;
    const struct object *player = client_player(member->client);
    member->has_summoned = true;
    if (worker->plan->operator_elsewhere) {
        struct note note = {NOTE_ASK, member->number, member->call.note.serial + 1, player->id.guid,
                            .place = place ? note_place_code(place) : 0};
        member->call = (struct call){note, true, .since = worker->now, .next = worker->now};
        return;
    }
    struct dispatch dispatch = {
        DISPATCH_SUMMONS, .body.summons = {.client = member->number, .guid = player->id.guid}};
    if (place)
        dispatch.body.summons.destination = place->position;
    text_copy(dispatch.body.summons.character, sizeof dispatch.body.summons.character,
              player->name);
    worker_broadcast(worker, &dispatch);
}

void summons_hear_tell(struct member *member, const char *sender, const char *text)
{
    struct worker *worker = member->worker;
    struct note note;
    if (!worker->plan->operator_elsewhere ||
        !note_read(&worker->plan->note_key, sender, text, &note) || note.kind == NOTE_ASK ||
        note.client != member->number)
        return;
    text_copy(worker->operator_name, sizeof worker->operator_name, sender + (*sender == '+'));
    if (note.serial == member->call.note.serial)
        member->call.unanswered = false;

    /* The note's time lacks the quickest way to the operator, which is taken as half of the
     * quickest round trip. So no clock need be in common, and a stall that holds up this note
     * counts in full. */
    member->least_round_trip = fmin(member->least_round_trip, fmax(worker->now - note.time, 0));
    if (note.kind == NOTE_ORDERED)
        member->call.ordered = fmin(note.time + member->least_round_trip / 2, worker->now);
}

/* Where the operator's name was taken, its character has one of the stand-by names. */
static void ask(struct member *member)
{
    struct worker *worker = member->worker;
    struct call *call = &member->call;
    call->note.time = worker->now;
    if (*worker->operator_name) {
        member_send_note(member, worker->operator_name, &call->note);
    } else {
        unsigned names = call->next == call->since ? 1 : LOGIN_NAME_ATTEMPTS;
        for (unsigned attempt = 0; attempt < names; attempt++) {
            char name[LOGIN_NAME_BYTES];
            login_name_for_attempt(name, worker->plan->operator_login.character, attempt);
            member_send_note(member, name, &call->note);
        }
    }
    call->next = worker->now + REPEAT_SECONDS;
}

bool summons_check_operator(const struct worker *worker, struct error *error)
{
    for (size_t i = 0; !*worker->operator_name && i < worker->member_count; i++) {
        const struct call *call = &worker->members[i].call;
        if (call->unanswered && worker->now > call->since + REPEAT_SECONDS)
            return error_run(error,
                             "the operator, %s, has answered no tell in %.0f s; shard 1 runs it, "
                             "and must be running "
                             "with the same PORTALSTORM_SECRET, scenario, DAT files and --start-at",
                             worker->plan->operator_login.character, worker->now - call->since);
    }
    return true;
}

/* An operator that has answered before may only have been dropped. */
static void give_up(struct member *member)
{
    struct worker *worker = member->worker;
    struct error error;
    if (summons_check_operator(worker, &error))
        worker_event(worker, member->number, true, "operator-silent",
                     "the operator answered no tell for %.0f s", PATIENCE_SECONDS);
    else
        worker_fail(worker, &error);
    member->call.unanswered = false;
}

double summons_update(struct member *member)
{
    struct call *call = &member->call;
    enum client_state state = client_state(member->client);
    if (call->ordered > 0)
        gathering_expect_teleport(member, call->ordered);
    call->ordered = 0;
    if (call->unanswered && state != CLIENT_IN_WORLD && state != CLIENT_IN_PORTAL_SPACE)
        call->unanswered = member->has_summoned = false;
    if (call->unanswered && member->worker->now >= call->since + PATIENCE_SECONDS)
        give_up(member);
    if (call->unanswered && member->worker->now >= call->next)
        ask(member);
    return call->unanswered ? call->next : INFINITY;
}

/* The server's echo of a note, or its refusal, could pass for the answer to a step of the bot's. A
 * bot that travels is waiting anyway. */
bool summons_hold_bot(const struct member *member)
{
    return member->call.unanswered && !member->call.note.place;
}
