/* The operator's commands, and which of the server's lines answers them. */

#include <stdio.h>

#include "fleet/operator/operator_local.h"

#define REPLY_SECONDS 20.0

void dialogue_tell(struct operator_desk *desk, const char *command, const char *arguments)
{
    char line[REQUEST_TEXT_BYTES];
    snprintf(line, sizeof line, REPLY_SUDO "%s%s%s", command, *arguments ? " " : "", arguments);
    client_type(desk->member.client, line);
}

static void open_question(struct operator_desk *desk, const struct question *question)
{
    desk->dialogue = (struct dialogue){.question = *question,
                                       .asked = desk->member.worker->now,
                                       .arrivals = client_arrival(desk->member.client)->count};
}

void dialogue_ask(struct operator_desk *desk, const struct question *question,
                  const char *arguments)
{
    open_question(desk, question);
    dialogue_tell(desk, question->command, arguments);
}

void dialogue_tell_go(struct operator_desk *desk, const struct position *position)
{
    char place[sizeof(struct position_text) + 64];
    quat q = position->frame.rotation;
    snprintf(place, sizeof place, "%s %.6f %.6f %.6f %.6f", position_text(position).text, q.w, q.x,
             q.y, q.z);
    dialogue_tell(desk, "teleloc", place);
}

void dialogue_go(struct operator_desk *desk, const struct position *position,
                 void (*answered)(struct operator_desk *desk, struct reply reply))
{
    open_question(desk, &(struct question){"teleloc", {"Invalid arguments"}, answered, true});
    dialogue_tell_go(desk, position);
}

void dialogue_hear(struct dialogue *dialogue, const char *text)
{
    const struct question *question = &dialogue->question;
    if (!question->command || dialogue->heard)
        return;
    bool answers = reply_is_refusal(text);
    for (size_t i = 0; i < COUNT_OF(question->marks); i++)
        answers |= question->marks[i] && strstr(text, question->marks[i]);
    if (answers)
        dialogue->heard = heap_copy_text(NULL, text);
}

double dialogue_deadline(const struct dialogue *dialogue)
{
    return dialogue->question.command ? dialogue->asked + REPLY_SECONDS : INFINITY;
}

void dialogue_update(struct operator_desk *desk, double now)
{
    struct dialogue ended = desk->dialogue;
    struct reply reply = {REPLY_SILENCE, "", ended.asked};
    if (ended.stuck) {
        reply.kind = REPLY_STUCK;
    } else if (ended.heard) {
        reply.kind = reply_is_refusal(ended.heard) ? REPLY_REFUSAL : REPLY_TEXT;
        reply.text = ended.heard;
    } else if (ended.question.teleports &&
               client_arrival(desk->member.client)->count != ended.arrivals) {
        reply.kind = REPLY_ARRIVAL;
    } else if (now < dialogue_deadline(&ended)) {
        return;
    }
    desk->dialogue = (struct dialogue){0};
    if (ended.question.answered)
        ended.question.answered(desk, reply);
    heap_free(ended.heard);
}

void dialogue_drop(struct dialogue *dialogue)
{
    heap_free(dialogue->heard);
    *dialogue = (struct dialogue){0};
}
