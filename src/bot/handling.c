/* The actions that do something to an object. */

#include "bot/bot_local.h"

#define DEFAULT_USE_RADIUS_METRES 0.6f
#define USE_RADIUS_SHARE          0.6f /* so that a step's worth of error stays within it */
#define MELEE_GAP_METRES          1.0f
#define DEFAULT_ATTACK_POWER      0.5f

/* The server takes a position at its next tick, but an action at once. Without a pause it would
 * order an approach from where the bot last was, and that walk would be timed as its latency. */
#define POSITION_PAUSE_SECONDS 0.25

/* For a stance change or a power bar to finish, and for the news of a death to follow the blow. */
#define COMBAT_PAUSE_SECONDS 1.2

enum phase {
    APPROACHING,
    ASKING,
    AWAITING,
    DRAWING, /* weapons */
    JUDGING, /* whether the fight is over */
};

/* Finds a target, and another if that one goes; stops within `gap` of it, facing it. A negative gap
 * stands for the object's own use radius. */
static enum progress go_to_target(struct bot *bot, struct activity *activity, float gap)
{
    const struct object *object = target_current(bot, activity);
    if (!object) {
        walker_stop(bot);
        enum progress progress = target_acquire(bot, activity, activity->step->target);
        return progress == PROGRESS_DONE ? PROGRESS_AGAIN : progress;
    }
    if (gap < 0)
        gap = USE_RADIUS_SHARE * MAX(object->use_radius, DEFAULT_USE_RADIUS_METRES);
    struct navigation_goal goal = {object->position, target_reach(bot, object) + gap};
    enum progress progress = walker_go(bot, activity->step, &goal);
    if (progress != PROGRESS_DONE)
        return progress;
    struct position here = client_status(bot->client).position;
    client_face(bot->client, vec3_heading(position_offset(&here, &object->position)));
    walker_stop(bot);
    return activity_enter(bot, activity, ASKING, POSITION_PAUSE_SECONDS);
}

static enum progress start_over(struct bot *bot, struct activity *activity)
{
    activity->target = (struct object_id){0};
    return activity_enter(bot, activity, APPROACHING, POSITION_PAUSE_SECONDS);
}

static enum progress reach_and_ask(struct bot *bot, struct activity *activity,
                                   enum request_kind kind)
{
    if (activity->phase == APPROACHING)
        return go_to_target(bot, activity, -1);
    if (activity->phase == AWAITING)
        return client_request_state(bot->client) == REQUEST_FORESTALLED ? start_over(bot, activity)
                                                                        : bot_await_answer(bot);
    if (!target_current(bot, activity))
        return start_over(bot, activity);
    struct request request = {.kind = kind, .target = activity->target.guid};
    return activity_ask(bot, activity, &request, AWAITING);
}

enum progress run_use(struct bot *bot, struct activity *activity)
{
    return reach_and_ask(bot, activity, REQUEST_USE);
}

enum progress run_pick_up(struct bot *bot, struct activity *activity)
{
    enum progress progress = reach_and_ask(bot, activity, REQUEST_PICK_UP);
    if (progress == PROGRESS_DONE)
        bot->carried = activity->target.guid;
    return progress;
}

enum progress run_drop(struct bot *bot, struct activity *activity)
{
    if (activity->phase == AWAITING)
        return bot_await_answer(bot);
    const struct object *item = object_table_find(client_objects(bot->client), bot->carried);
    if (!item || !item->container)
        return bot_fail(bot, "no-target", "it carries nothing that it has picked up");
    struct request request = {.kind = REQUEST_DROP, .target = bot->carried};
    return activity_ask(bot, activity, &request, AWAITING);
}

enum progress run_identify(struct bot *bot, struct activity *activity)
{
    if (activity->phase == AWAITING)
        return bot_await_answer(bot);
    enum progress progress = target_acquire(bot, activity, activity->step->target);
    if (progress != PROGRESS_DONE)
        return progress;
    struct request request = {.kind = REQUEST_IDENTIFY, .target = activity->target.guid};
    return activity_ask(bot, activity, &request, AWAITING);
}

static enum progress strike(struct bot *bot, struct activity *activity)
{
    if (!target_current(bot, activity))
        return start_over(bot, activity);
    if (!client_in_combat(bot->client))
        return activity_ask(bot, activity, &(struct request){.kind = REQUEST_COMBAT}, DRAWING);
    double power = activity->step->power;
    struct request request = {.kind = REQUEST_ATTACK,
                              .target = activity->target.guid,
                              .power = power > 0 ? (float)power : DEFAULT_ATTACK_POWER};
    return activity_ask(bot, activity, &request, AWAITING);
}

enum progress run_attack(struct bot *bot, struct activity *activity)
{
    switch (activity->phase) {
    case APPROACHING:
        return go_to_target(bot, activity, MELEE_GAP_METRES);
    case ASKING:
        return strike(bot, activity);
    case JUDGING:
        if (!target_current(bot, activity) &&
            client_request_state(bot->client) == REQUEST_CONFIRMED)
            return PROGRESS_DONE;
        return activity_enter(bot, activity, APPROACHING, 0);
    default:
        break;
    }
    enum progress progress = bot_await_answer(bot);
    if (progress != PROGRESS_DONE)
        return progress;
    return activity_enter(bot, activity, activity->phase == DRAWING ? APPROACHING : JUDGING,
                          COMBAT_PAUSE_SECONDS);
}
