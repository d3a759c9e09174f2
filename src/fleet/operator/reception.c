/* Takes the notes of other shards' bots, and answers them. Any other tell gets no reply. */

#include "fleet/operator/operator_local.h"

void reception_init(struct reception *reception, const struct scenario *scenario)
{
    reception->callers = heap_allocate(NULL, (size_t)scenario->clients, sizeof(struct caller));
}

void reception_release(struct reception *reception)
{
    heap_free(reception->callers);
    ARRAY_RELEASE(&reception->unanswered);
}

/* A note can name only a place of the scenario. */
static bool find_destination(const struct scenario *scenario, uint32_t code,
                             struct position *destination)
{
    for (size_t i = 0; i < scenario->places.count; i++) {
        if (note_place_code(scenario->places.items[i]) == code) {
            *destination = scenario->places.items[i]->position;
            return true;
        }
    }
    return code == 0;
}

void operator_hear_tell(struct operator_desk *desk, const char *sender, const char *text)
{
    const struct worker *worker = desk->member.worker;
    const struct plan *plan = worker->plan;
    struct note note;
    struct summons summons = {0};
    if (!note_read(&plan->note_key, sender, text, &note) || note.kind != NOTE_ASK ||
        note.client < 0 || note.client >= plan->scenario->clients ||
        !find_destination(plan->scenario, note.place, &summons.destination))
        return;
    summons.client = note.client;
    summons.guid = note.guid;
    text_copy(summons.character, sizeof summons.character, sender);

    struct caller *caller = &desk->reception.callers[note.client];
    if (caller->serial != note.serial)
        mover_add(&desk->mover, &summons);
    /* The quickest tell says most about the caller's clock. */
    double ahead = note.time - worker->now;
    *caller =
        (struct caller){note.serial, caller->serial ? fmax(ahead, caller->clock_ahead) : ahead};
    ARRAY_PUSH(NULL, &desk->reception.unanswered, summons);
}

void reception_tell(struct operator_desk *desk, enum note_kind kind, const struct summons *summons)
{
    const struct caller *caller = &desk->reception.callers[summons->client];
    member_send_note(&desk->member, summons->character,
                     &(struct note){kind, summons->client, caller->serial,
                                    .time = desk->member.worker->now + caller->clock_ahead});
}

void reception_answer(struct operator_desk *desk)
{
    struct reception *reception = &desk->reception;
    for (size_t i = 0; i < reception->unanswered.count; i++)
        reception_tell(desk, NOTE_HEARD, &reception->unanswered.items[i]);
    reception->unanswered.count = 0;
}
