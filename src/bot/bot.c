/* The interpreter: conditions, time-outs, timing and the rules for failure, round every action. */

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"
#include "base/units.h"
#include "bot/bot_local.h"

/* ACE tells of the surroundings a second after an arrival. */
#define SURROUNDINGS_SECONDS 2.0

/* So that a bot that gets nowhere does not spin. */
#define SHORTEST_ROUND_SECONDS 1.0
#define RETRY_PAUSE_SECONDS    1.0
#define RESTART_PAUSE_SECONDS  ((struct range){2, 4})

enum {
    MOST_RETRIES = 3,
    MOST_STEPS_AT_ONCE = 200,
};

struct bot *bot_create(const struct bot_options *options)
{
    struct bot *bot = HEAP_NEW(NULL, struct bot);
    bot->options = *options;
    bot->client = options->client;
    bot->random = random_stream(options->seed, 0);
    bot->set_up = options->program->setup.count == 0;
    bot->root = (struct step){.action = action_find("sequence"), .where = options->program->name};
    return bot;
}

void bot_destroy(struct bot *bot)
{
    if (bot)
        walker_release(bot);
    heap_free(bot);
}

static void let_go(struct bot *bot)
{
    walker_stop(bot);
    client_hold_reports(bot->client, false);
    client_cancel_attack(bot->client);
}

static void pop(struct bot *bot, enum timing_outcome outcome)
{
    const struct activity *activity = &bot->stack[--bot->depth];
    if (activity->begun && outcome != TIMING_UNFINISHED)
        journeys_note(bot, activity->step, outcome == TIMING_SUCCEEDED);
    if (activity->begun && activity->step->time_as) {
        struct timing timing = {activity->step->time_as, outcome, bot->now - activity->start, NAN};
        bot->options.timed(bot->options.context, &timing);
    }
}

static void end_all_steps(struct bot *bot, enum timing_outcome outcome)
{
    if (bot->depth > 0)
        let_go(bot);
    while (bot->depth > 0)
        pop(bot, outcome);
    bot->stays_offline = bot->connecting = false;
}

void bot_reset(struct bot *bot, double now)
{
    bot->now = now;
    end_all_steps(bot, TIMING_UNFINISHED);
}

bool bot_stays_offline(const struct bot *bot)
{
    return bot->stays_offline;
}

enum progress bot_call(struct bot *bot, const struct step *step)
{
    bot->stack[bot->depth++] = (struct activity){.step = step, .deadline = INFINITY};
    return PROGRESS_AGAIN;
}

enum progress bot_wait_until(struct bot *bot, double time)
{
    bot->wake = MIN(bot->wake, time);
    return PROGRESS_WAITING;
}

enum progress bot_fail(struct bot *bot, const char *cause, const char *format, ...)
{
    bot->cause = cause;
    bot->timed_out = false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(bot->reason, sizeof bot->reason, format, arguments);
    va_end(arguments);
    return PROGRESS_FAILED;
}

double bot_draw(struct bot *bot, struct range range)
{
    return random_between(&bot->random, range.least, range.most);
}

enum progress activity_enter(struct bot *bot, struct activity *activity, int phase, double pause)
{
    activity->phase = phase;
    activity->resume = bot->now + pause;
    return PROGRESS_AGAIN;
}

enum progress activity_ask(struct bot *bot, struct activity *activity,
                           const struct request *request, int phase)
{
    struct request patient = *request;
    patient.patience = activity->step->timeout;
    bot->request = client_request(bot->client, &patient);
    if (!bot->request)
        return bot_wait_until(bot, bot->now + GLANCE_SECONDS);
    return activity_enter(bot, activity, phase, 0);
}

enum request_state bot_request_state(const struct bot *bot)
{
    return client_request_result(bot->client, bot->request).state;
}

enum progress bot_await_answer(struct bot *bot)
{
    switch (bot_request_state(bot)) {
    case REQUEST_PENDING:
        return PROGRESS_WAITING;
    case REQUEST_REFUSED:
    case REQUEST_UNANSWERED:
        bot->cause = NULL;
        bot->timed_out = bot_request_state(bot) == REQUEST_UNANSWERED;
        return PROGRESS_FAILED;
    default:
        return PROGRESS_DONE;
    }
}

static bool looks_around(const struct condition *condition)
{
    return condition && (condition->sees || condition->near);
}

static bool may_fail(const struct bot *bot, size_t level)
{
    for (size_t i = 0; i <= level; i++)
        if (bot->stack[i].step->may_fail)
            return true;
    return false;
}

static void note_step(struct bot *bot, const struct step *step, enum step_outcome outcome)
{
    if (bot->options.stepped)
        bot->options.stepped(bot->options.context, step, outcome);
}

static void note_success(struct bot *bot)
{
    const struct activity *activity = &bot->stack[bot->depth - 1];
    const struct step *step = activity->step;
    if (activity->begun &&
        (step->action->need != NEEDS_NOTHING || step->timeout > 0 || step->time_as))
        note_step(bot, step, STEP_DONE);
    else if (!activity->begun && (looks_around(step->only_if) || looks_around(step->unless)))
        note_step(bot, step, may_fail(bot, bot->depth - 1) ? STEP_DONE : STEP_SKIPPED);
}

static void succeed(struct bot *bot)
{
    note_success(bot);
    let_go(bot);
    double start = bot->stack[0].start;
    pop(bot, TIMING_SUCCEEDED);
    if (bot->depth == 0) {
        bot->resume = bot->set_up ? start + SHORTEST_ROUND_SECONDS : 0;
        bot->set_up = true;
    }
}

static void report_failure(struct bot *bot, const struct step *step)
{
    ledger_add(client_ledger(bot->client), COUNTER_BOT_FAILED_STEPS, 1);
    if (!bot->cause)
        return;
    char detail[512] = "";
    text_append(detail, sizeof detail, "%s (%s): %s", step->where, step->action->name, bot->reason);
    if (client_state(bot->client) == CLIENT_IN_WORLD)
        text_append(detail, sizeof detail, ", at %s",
                    position_text(&client_player(bot->client)->position).text);
    bot->options.failed(bot->options.context, bot->cause, detail);
}

/* A failure at that level rises until a rule stops it. */
static void unwind(struct bot *bot, size_t level)
{
    let_go(bot);
    enum timing_outcome outcome = bot->timed_out ? TIMING_UNANSWERED : TIMING_REFUSED;
    while (bot->depth > level + 1)
        pop(bot, outcome);
    while (bot->depth > 0) {
        struct activity failed = bot->stack[bot->depth - 1];
        pop(bot, outcome);
        bot->stopped |= failed.step->on_failure == ON_FAILURE_STOP;
        if (bot->stopped)
            continue;
        if (failed.step->on_failure == ON_FAILURE_CONTINUE)
            return;
        if (failed.step->on_failure == ON_FAILURE_RETRY && failed.retries < MOST_RETRIES) {
            bot_call(bot, failed.step);
            bot->stack[bot->depth - 1].retries = failed.retries + 1;
            bot->stack[bot->depth - 1].resume = bot->now + RETRY_PAUSE_SECONDS;
            return;
        }
    }
    bot->stays_offline = false;
    bot->resume = bot->now + bot_draw(bot, RESTART_PAUSE_SECONDS);
}

/* The step at that level has failed, and all within it. */
static void fail(struct bot *bot, size_t level)
{
    const struct step *step = bot->stack[level].step;
    bool allowed = may_fail(bot, level);
    report_failure(bot, step);
    unwind(bot, level);
    note_step(bot, step, allowed ? STEP_DONE : bot->stopped ? STEP_STOPPED : STEP_FAILED);
}

static enum progress await_world(struct bot *bot, struct activity *activity)
{
    if (bot->stays_offline)
        return bot_fail(bot, "bot-offline", "the bot is logged off; put a log_in step before it");
    if (client_state(bot->client) != CLIENT_IN_WORLD || client_has_pending_request(bot->client))
        return PROGRESS_WAITING;
    double surroundings = client_arrival(bot->client)->time + SURROUNDINGS_SECONDS;
    if (bot->now < surroundings)
        return bot_wait_until(bot, surroundings);
    if (activity->step->action->need == NEEDS_PEACE && client_in_combat(bot->client) &&
        !activity->sought_peace) {
        activity->sought_peace = true;
        return activity_ask(bot, activity, &(struct request){.kind = REQUEST_PEACE}, 0);
    }
    return PROGRESS_DONE;
}

static enum progress begin(struct bot *bot, struct activity *activity)
{
    const struct step *step = activity->step;
    if (step->action->need != NEEDS_NOTHING || looks_around(step->only_if) ||
        looks_around(step->unless)) {
        enum progress readiness = await_world(bot, activity);
        if (readiness != PROGRESS_DONE)
            return readiness;
    }
    if (activity->retries == 0 && ((step->only_if && !condition_holds(bot, step->only_if)) ||
                                   (step->unless && condition_holds(bot, step->unless))))
        return PROGRESS_DONE;
    double timeout = step->timeout > 0 ? step->timeout : step->action->timeout;
    activity->begun = true;
    activity->start = bot->now;
    activity->deadline = timeout > 0 ? bot->now + timeout : INFINITY;
    activity->arrivals = client_arrival(bot->client)->count;
    return PROGRESS_AGAIN;
}

/* False once it has to wait. */
static bool advance(struct bot *bot)
{
    if (bot->depth == 0) {
        if (bot->stopped || bot->now < bot->resume) {
            bot_wait_until(bot, bot->stopped ? INFINITY : bot->resume);
            return false;
        }
        bot->root.steps = bot->set_up ? bot->options.program->steps : bot->options.program->setup;
        bot_call(bot, &bot->root);
    }
    for (size_t level = 0; level < bot->depth; level++) {
        const struct activity *outer = &bot->stack[level];
        if (bot->now >= outer->deadline) {
            bot_fail(bot, "step-timeout", "not done after %s",
                     duration_text(outer->deadline - outer->start).text);
            bot->timed_out = true;
            fail(bot, level);
            return true;
        }
    }
    struct activity *activity = &bot->stack[bot->depth - 1];
    enum progress progress = bot->now < activity->resume ? bot_wait_until(bot, activity->resume)
                             : activity->begun ? activity->step->action->run(bot, activity)
                                               : begin(bot, activity);
    if (progress == PROGRESS_DONE)
        succeed(bot);
    else if (progress == PROGRESS_FAILED)
        fail(bot, bot->depth - 1);
    return progress != PROGRESS_WAITING;
}

double bot_update(struct bot *bot, double now)
{
    bot->now = now;
    bot->wake = INFINITY;
    enum client_state state = client_state(bot->client);
    bool present = state == CLIENT_IN_WORLD || state == CLIENT_IN_PORTAL_SPACE;
    bool dead = present && client_is_dead(bot->client);
    bot->died |= dead;
    if (dead || (!present && !bot->stays_offline && !bot->connecting)) {
        /* A death and a lost connection have their own events. */
        end_all_steps(bot, dead ? TIMING_REFUSED : TIMING_UNANSWERED);
        return INFINITY;
    }
    for (int steps = 0; advance(bot); steps++)
        if (steps == MOST_STEPS_AT_ONCE)
            return now + GLANCE_SECONDS;
    for (size_t level = 0; level < bot->depth; level++)
        bot_wait_until(bot, bot->stack[level].deadline);
    return bot->wake;
}
