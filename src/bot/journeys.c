/* The actions that take a bot through portal space. */

#include <stdio.h>

#include "bot/bot_local.h"

#define PORTAL_REUSE_SECONDS 3.7 /* ACE refuses another portal for 3.5 s */
#define RUN_UP_METRES        1.2f
#define INSIDE_PORTAL_METRES 0.5f
#define STRANDED_SECONDS     60.0
#define AT_PLACE_METRES      10.0f
#define LAST_STEPS_SECONDS   ((struct range){0.1, 3.0})

enum {
    MOST_RUN_UPS = 3 /* into a portal, before it is used instead */
};

enum phase {
    CHOOSING,
    APPROACHING,
    ENTERING,
    ASKING,
    USING,
    TRAVELLING,
};

static enum progress await_arrival(struct bot *bot, const struct activity *activity)
{
    enum progress progress = bot_await_answer(bot);
    bool arrived = client_state(bot->client) == CLIENT_IN_WORLD &&
                   client_arrival(bot->client)->count != activity->arrivals;
    return progress == PROGRESS_DONE && !arrived ? PROGRESS_WAITING : progress;
}

/* The server sets off only a portal that lets a body in, and that reports the contact. */
static bool must_be_used(const struct activity *activity, const struct object *portal)
{
    uint32_t state =
        portal->state & (STATE_ETHEREAL | STATE_REPORT_COLLISIONS | STATE_IGNORE_COLLISIONS);
    return state != (STATE_ETHEREAL | STATE_REPORT_COLLISIONS) || activity->count >= MOST_RUN_UPS;
}

static enum progress approach(struct bot *bot, struct activity *activity,
                              const struct object *portal)
{
    struct navigation_goal goal = {portal->position, target_reach(bot, portal) + RUN_UP_METRES};
    enum progress progress = walker_go(bot, activity->step, &goal);
    if (progress != PROGRESS_DONE)
        return progress;
    walker_release(bot);
    client_hold_reports(bot->client, true);
    struct position here = client_status(bot->client).position;
    client_face(bot->client, vec3_heading(position_offset(&here, &portal->position)));
    client_press(bot->client, (struct keys){.forward = true, .pace = activity->step->pace});
    activity->count++;
    activity->distance = INFINITY;
    activity->until = bot->now + LAST_STEPS_SECONDS.most;

    /* The server tests for contact only on movement, so it takes a step even from the middle. */
    return activity_enter(bot, activity, ENTERING, LAST_STEPS_SECONDS.least);
}

static enum progress enter(struct bot *bot, struct activity *activity, const struct object *portal)
{
    struct position here = client_status(bot->client).position;
    float distance = vec3_level_length(position_offset(&here, &portal->position));
    if (distance > INSIDE_PORTAL_METRES && distance <= activity->distance &&
        bot->now < activity->until) {
        activity->distance = distance;
        return bot_wait_until(bot, bot->now + GLANCE_SECONDS);
    }
    client_press(bot->client, (struct keys){0});

    /* A client that was late can step right through, which the server is not to answer for. */
    bool inside = distance < target_reach(bot, portal) - INSIDE_PORTAL_METRES / 2;
    client_hold_reports(bot->client, inside);
    return activity_enter(bot, activity, inside ? ASKING : APPROACHING, 0);
}

static enum progress take_portal(struct bot *bot, struct activity *activity,
                                 const struct selector *selector)
{
    if (activity->phase == TRAVELLING)
        return await_arrival(bot, activity);
    if (client_state(bot->client) != CLIENT_IN_WORLD)
        return bot_fail(bot, "teleported", "it was teleported before it reached the portal");
    double reusable = client_arrival(bot->client)->time + PORTAL_REUSE_SECONDS;
    if (bot->now < reusable)
        return bot_wait_until(bot, reusable);

    const struct object *portal = target_current(bot, activity);
    if (!portal) {
        walker_stop(bot);
        enum progress progress = target_acquire(bot, activity, selector);
        return progress == PROGRESS_DONE ? activity_enter(bot, activity, APPROACHING, 0) : progress;
    }
    if (activity->phase == APPROACHING && must_be_used(activity, portal))
        return target_stand_before(bot, activity, portal, USE_GAP, USING);
    if (activity->phase == APPROACHING)
        return approach(bot, activity, portal);
    if (activity->phase == ENTERING)
        return enter(bot, activity, portal);
    struct request request = {.kind =
                                  activity->phase == USING ? REQUEST_USE_PORTAL : REQUEST_PORTAL,
                              .target = portal->id.guid};
    return activity_ask(bot, activity, &request, TRAVELLING);
}

enum progress run_portal(struct bot *bot, struct activity *activity)
{
    return take_portal(bot, activity, activity->step->target);
}

static enum progress be_moved(struct bot *bot, struct activity *activity)
{
    if (activity->phase == CHOOSING) {
        bot->options.summon(bot->options.context, activity->place);
        activity->phase = TRAVELLING;
    }
    const struct arrival *arrival = client_arrival(bot->client);
    if (client_state(bot->client) != CLIENT_IN_WORLD || arrival->count == activity->arrivals)
        return PROGRESS_WAITING;
    const struct position *place = &activity->place->position;
    if (place->cell && position_distance(&arrival->position, place) > AT_PLACE_METRES)
        return bot_fail(bot, "wrong-place", "the operator's move did not end at %s",
                        activity->place->name);
    return PROGRESS_DONE;
}

enum progress run_travel(struct bot *bot, struct activity *activity)
{
    const struct step *step = activity->step;
    if (!activity->place) {
        const struct itinerary *route = step->route;
        if (bot->first_set_out == 0)
            bot->first_set_out = bot->now;
        bool spread = bot->options.travel == TRAVEL_BY_OPERATOR;
        size_t stop =
            (spread ? bot->options.number : 0) + (step->stop == STOP_NEXT ? bot->journeys : 0);
        activity->place = route ? route->places[stop % route->count] : step->place;
    }
    enum progress progress = PROGRESS_DONE;
    if (bot->options.travel == TRAVEL_BY_OPERATOR) {
        progress = be_moved(bot, activity);
    } else if (activity->phase != CHOOSING ||
               position_distance(&client_player(bot->client)->position,
                                 &activity->place->position) > AT_PLACE_METRES) {
        char pattern[OBJECT_NAME_SIZE + 2];
        snprintf(pattern, sizeof pattern, "*%s*",
                 place_is_named(activity->place) ? activity->place->lookup_name
                                                 : activity->place->name);
        progress = take_portal(bot, activity, &(struct selector){.name = pattern});
    }
    if (progress == PROGRESS_DONE && step->route)
        bot->journeys = step->stop == STOP_NEXT ? bot->journeys + 1 : MAX(bot->journeys, 1);
    return progress;
}

void journeys_note(struct bot *bot, const struct step *step, bool succeeded)
{
    action_function *run = step->action->run;
    bool is_journey = run == run_travel || run == run_portal || (run == run_go && step->place);
    bot->has_arrived |= is_journey && succeeded;
    bot->has_gone_astray |= is_journey && !succeeded;
}

enum travel_record bot_travel_record(const struct bot *bot)
{
    if (bot->has_arrived)
        return TRAVEL_ARRIVED;
    if (bot->has_gone_astray)
        return TRAVEL_STRANDED;
    if (bot->first_set_out == 0)
        return TRAVEL_UNTRIED;
    return bot->now < bot->first_set_out + STRANDED_SECONDS ? TRAVEL_SET_OUT : TRAVEL_STRANDED;
}

enum progress run_recall(struct bot *bot, struct activity *activity)
{
    if (activity->phase == TRAVELLING)
        return await_arrival(bot, activity);
    return activity_ask(bot, activity, &(struct request){.kind = REQUEST_RECALL}, TRAVELLING);
}
