/*
 * How each step of each bot goes, for the workload verdict. A client is failing at a step from the
 * moment that the step fails until it is next done or skipped. So a lost client weighs as one
 * client, however quickly its steps fail.
 */

#include "fleet/worker/worker_local.h"

#define SENDING_PERIOD_SECONDS 10.0

/* With an empty step, the tally of the time of that bot's clients. */
static size_t find_tally(struct worker *worker, const struct member *member, const char *step)
{
    const struct program *program = worker->plan->programs[member->number];
    struct step_tallies *steps = &worker->steps;
    for (size_t i = 0; i < steps->tallies.count; i++)
        if (steps->tallies.items[i].program == program &&
            strcmp(steps->tallies.items[i].step, step) == 0)
            return i;
    ARRAY_PUSH(NULL, &steps->tallies,
               (struct step_tally){.program = program, .step = heap_copy_text(NULL, step)});
    return steps->tallies.count - 1;
}

void steps_enrol(struct member *member)
{
    member->bot_tally = find_tally(member->worker, member, "");
}

void steps_release(struct step_tallies *steps)
{
    for (size_t i = 0; i < steps->tallies.count; i++)
        heap_free(steps->tallies.items[i].step);
    ARRAY_RELEASE(&steps->tallies);
}

void steps_note(struct member *member, const char *step, enum step_outcome outcome)
{
    size_t index = find_tally(member->worker, member, step);
    struct step_count *count = &member->worker->steps.tallies.items[index].count;
    bool failed = outcome == STEP_FAILED || outcome == STEP_STOPPED;
    count->done += outcome == STEP_DONE;
    count->skipped += outcome == STEP_SKIPPED;
    count->failed += failed;
    count->stops += outcome == STEP_STOPPED;
    for (size_t i = member->failing_steps.count; i-- > 0;)
        if (member->failing_steps.items[i] == index)
            ARRAY_SWAP_REMOVE(&member->failing_steps, i);
    if (failed)
        ARRAY_PUSH(NULL, &member->failing_steps, index);
}

void steps_send(struct worker *worker)
{
    struct step_tallies *steps = &worker->steps;
    for (size_t i = 0; worker->stages_begun > 0 && i < steps->tallies.count; i++) {
        struct step_tally *tally = &steps->tallies.items[i];
        struct step_count *count = &tally->count;
        if (count->done + count->failed + count->skipped == 0 &&
            count->failing_seconds + count->client_seconds == 0)
            continue;
        count->stage = (int)worker->stages_begun - 1;
        struct dispatch dispatch = {DISPATCH_STEPS, .body.steps.count = *count};
        struct steps_dispatch *body = &dispatch.body.steps;
        text_copy(body->bot, sizeof body->bot, tally->program->name);
        text_copy(body->step, sizeof body->step, tally->step);
        channel_send(worker->channel, &dispatch);
        *count = (struct step_count){0};
    }
    steps->next_sending = worker->now + SENDING_PERIOD_SECONDS;
}

void steps_pass_second(struct worker *worker)
{
    struct step_tally *tallies = worker->steps.tallies.items;
    bool any_failing = false;
    for (size_t i = 0; worker->stages_begun > 0 && i < worker->member_count; i++) {
        const struct member *member = &worker->members[i];
        if (!member->wanted)
            continue;
        tallies[member->bot_tally].count.client_seconds++;
        for (size_t j = 0; j < member->failing_steps.count; j++)
            tallies[member->failing_steps.items[j]].count.failing_seconds++;
        any_failing |= member->failing_steps.count > 0;
    }
    /* A search judges a stage the moment that it ends. */
    if (any_failing || worker->now >= worker->steps.next_sending)
        steps_send(worker);
}
