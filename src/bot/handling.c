/* The actions that do something to an object. */

#include <fnmatch.h>

#include "bot/bot_local.h"

#define DEFAULT_USE_RADIUS_METRES 0.6f
#define USE_RADIUS_SHARE          0.6f /* so that a step's worth of error stays within it */
#define ARMS_REACH_METRES         2.0f /* up or down; a walk outdoors pays no heed to height */
#define MELEE_GAP_METRES          1.0f
#define CLOSE_GAP_METRES          0.4f /* ACE lets a blow land within 0.6 m, whatever is between */
#define DEFAULT_ATTACK_POWER      0.5f
#define ITEM_PATIENCE_SECONDS     10.0 /* for one that somebody is about to hand over */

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

enum progress target_stand_before(struct bot *bot, struct activity *activity,
                                  const struct object *object, float gap, int phase)
{
    bool uses = gap < 0;
    if (uses)
        gap = USE_RADIUS_SHARE * MAX(object->use_radius, DEFAULT_USE_RADIUS_METRES);
    struct navigation_goal goal = {object->position, target_reach(bot, object) + gap};
    enum progress progress = walker_go(bot, activity->step, &goal);
    if (progress != PROGRESS_DONE)
        return progress;
    struct position here = client_status(bot->client).position;
    vec3 offset = position_offset(&here, &object->position);
    if (uses && fabsf(offset.z) > ARMS_REACH_METRES + object->use_radius)
        return bot_fail(bot, "out-of-reach", "\"%s\" is %.0f m %s it", object->name,
                        fabsf(offset.z), offset.z > 0 ? "above" : "below");
    client_face(bot->client, vec3_heading(offset));
    walker_stop(bot);
    return activity_enter(bot, activity, phase, POSITION_PAUSE_SECONDS);
}

/* Finds a target, and another if that one goes. */
static enum progress go_to_target(struct bot *bot, struct activity *activity, float gap)
{
    const struct object *object = target_current(bot, activity);
    if (object)
        return target_stand_before(bot, activity, object, gap, ASKING);
    walker_stop(bot);
    enum progress progress = target_acquire(bot, activity, activity->step->target);
    return progress == PROGRESS_DONE ? PROGRESS_AGAIN : progress;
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
        return go_to_target(bot, activity, USE_GAP);
    if (activity->phase == AWAITING)
        return bot_request_state(bot) == REQUEST_FORESTALLED ? start_over(bot, activity)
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

static const struct object *find_in_pack(struct bot *bot, const char *pattern)
{
    uint32_t player = client_player(bot->client)->id.guid;
    const struct object *object;
    for (size_t cursor = 0; (object = object_table_next(client_objects(bot->client), &cursor));)
        if (object->container == player && fnmatch(pattern, object->name, FNM_CASEFOLD) == 0)
            return object;
    return NULL;
}

enum progress run_give(struct bot *bot, struct activity *activity)
{
    if (activity->phase == AWAITING)
        return bot_await_answer(bot);
    const struct object *item = find_in_pack(bot, activity->step->item);
    if (!item && bot->now < activity->start + ITEM_PATIENCE_SECONDS)
        return bot_wait_until(bot, bot->now + GLANCE_SECONDS);
    if (!item)
        return bot_fail(bot, "no-target", "nothing named \"%s\" is in its pack",
                        activity->step->item);
    if (activity->phase == APPROACHING)
        return go_to_target(bot, activity, USE_GAP);
    if (!target_current(bot, activity))
        return start_over(bot, activity);
    struct request request = {
        .kind = REQUEST_GIVE, .target = activity->target.guid, .item = item->id.guid};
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

/* The time of "for" runs from the first request, so that the walk to the monster is no part of it.
 */
static bool has_fought_enough(struct bot *bot, struct activity *activity)
{
    if (activity->step->duration.most == 0)
        return false;
    if (activity->enough == 0 && activity->phase == AWAITING)
        activity->enough = bot->now + bot_draw(bot, activity->step->duration);
    if (activity->enough > bot->now)
        bot_wait_until(bot, activity->enough);
    return activity->enough > 0 && activity->enough <= bot->now;
}

/* A bot that monsters hem in, or stand in front of, fights the nearest of them instead. */
static void turn_on_what_is_in_the_way(struct bot *bot, struct activity *activity)
{
    struct selector selector =
        activity->step->target ? *activity->step->target : (struct selector){0};
    selector.pick = PICK_NEAREST;
    const struct object *nearest = target_select(bot, &selector, OBJECT_MONSTER);
    if (nearest && nearest->id.guid != activity->target.guid &&
        position_distance(&client_player(bot->client)->position, &nearest->position) <=
            target_reach(bot, nearest) + MELEE_GAP_METRES) {
        walker_stop(bot);
        activity->target = nearest->id;
    }
}

static enum progress close_in(struct bot *bot, struct activity *activity)
{
    bool hindered = activity->count > 0;
    if (hindered || bot->walker.setbacks > 0)
        turn_on_what_is_in_the_way(bot, activity);
    return go_to_target(bot, activity, hindered ? CLOSE_GAP_METRES : MELEE_GAP_METRES);
}

enum progress run_attack(struct bot *bot, struct activity *activity)
{
    if (has_fought_enough(bot, activity))
        return PROGRESS_DONE;
    switch (activity->phase) {
    case APPROACHING:
        return close_in(bot, activity);
    case ASKING:
        return strike(bot, activity);
    case JUDGING:
        if (!target_current(bot, activity) && bot_request_state(bot) == REQUEST_CONFIRMED)
            return PROGRESS_DONE;
        /* The target lives, and no blow was struck. */
        activity->count =
            target_current(bot, activity) && bot_request_state(bot) == REQUEST_FORESTALLED;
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
