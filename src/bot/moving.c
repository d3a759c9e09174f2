/* The actions that move a bot within one place. */

#include "bot/bot_local.h"

#define PLACE_RANGE_METRES      1.0
#define OBJECT_GAP_METRES       1.0
#define FOLLOW_GAP_METRES       3.0
#define WANDER_RADIUS_METRES    25.0
#define SHORTEST_STROLL_METRES  2.0f
#define PORTAL_CLEARANCE_METRES 4.0f
#define DEFAULT_JUMP_POWER      0.5

static float or_default(double given, double otherwise)
{
    return (float)(given > 0 ? given : otherwise);
}

static enum progress approach(struct bot *bot, const struct step *step, const struct object *object,
                              double default_gap)
{
    float range = target_reach(bot, object) + or_default(step->within, default_gap);
    return walker_go(bot, step, &(struct navigation_goal){object->position, range});
}

enum progress run_go(struct bot *bot, struct activity *activity)
{
    const struct step *step = activity->step;
    if (step->place) {
        struct navigation_goal goal = {step->place->position,
                                       or_default(step->within, PLACE_RANGE_METRES)};
        return walker_go(bot, step, &goal);
    }
    const struct object *object = target_current(bot, activity);
    if (object)
        return approach(bot, step, object, OBJECT_GAP_METRES);
    enum progress progress = target_acquire(bot, activity, step->target);
    return progress == PROGRESS_DONE ? PROGRESS_AGAIN : progress;
}

/* How far it can go in that direction without coming close to a portal. */
static float clear_of_portals(struct bot *bot, const struct position *from, vec3 direction,
                              float distance)
{
    const struct object *object;
    for (size_t cursor = 0; (object = object_table_next(client_objects(bot->client), &cursor));) {
        if (!(object->description & DESCRIPTION_PORTAL) || !object->position.cell)
            continue;
        vec3 offset = position_offset(from, &object->position);
        float along = offset.x * direction.x + offset.y * direction.y;
        float aside = fabsf(offset.x * direction.y - offset.y * direction.x);
        if (along > 0 && aside < PORTAL_CLEARANCE_METRES)
            distance = MIN(distance, along - PORTAL_CLEARANCE_METRES);
    }
    return distance;
}

/* A gathered crowd would drift apart if each login gave its bots new centres. */
static const struct position *centre_of_stroll(struct bot *bot, const struct step *step)
{
    const struct position *arrival = &client_arrival(bot->client)->position;
    const struct place *gather = bot->options.gather;
    if (step->place)
        return &step->place->position;
    return gather && place_has_gathered(gather, arrival) ? &gather->position : arrival;
}

/* Straight towards a random point, as far as the way is open: so it is always within reach. */
static bool find_stroll(struct bot *bot, const struct step *step, struct position *end)
{
    const struct position *centre = centre_of_stroll(bot, step);
    float radius = or_default(step->within, WANDER_RADIUS_METRES);
    vec3 spread = vec3_scale(vec3_from_heading((float)random_between(&bot->random, 0, 360)),
                             radius * (float)sqrt(random_unit(&bot->random)));
    const struct position here = client_status(bot->client).position;
    vec3 offset = vec3_add(position_offset(&here, centre), spread);
    vec3 direction = vec3_normalize((vec3){offset.x, offset.y, 0});
    int metres = (int)clear_of_portals(bot, &here, direction,
                                       MIN(vec3_level_length(offset), (float)SIGHT_METRES));

    /* It ends a metre short of whatever stops the probe. */
    struct position at = here;
    struct probe_result next;
    for (*end = here; metres-- > 0; at = next.position) {
        if (!physics_probe(client_physics(bot->client), &at, direction, PROBE_AVOID_PORTALS,
                           &next) ||
            next.obstructed || !next.on_walkable)
            break;
        *end = at;
    }
    return position_distance(&here, end) >= MIN(SHORTEST_STROLL_METRES, radius / 2);
}

enum progress run_wander(struct bot *bot, struct activity *activity)
{
    enum {
        MOST_TRIES = 8
    };
    for (int i = 0; i < MOST_TRIES && activity->phase == 0; i++)
        activity->phase = find_stroll(bot, activity->step, &activity->spot);
    if (activity->phase == 0)
        return PROGRESS_DONE;
    return walker_go(bot, activity->step,
                     &(struct navigation_goal){activity->spot, PLACE_RANGE_METRES});
}

enum progress run_follow(struct bot *bot, struct activity *activity)
{
    const struct step *step = activity->step;
    if (activity->phase == 0) {
        enum progress progress = target_acquire(bot, activity, step->target);
        if (progress != PROGRESS_DONE)
            return progress;
        activity->phase = 1;
        activity->until = bot->now + bot_draw(bot, step->duration);
    }
    const struct object *leader = target_current(bot, activity);
    if (!leader || bot->now >= activity->until)
        return PROGRESS_DONE;
    enum progress progress = approach(bot, step, leader, FOLLOW_GAP_METRES);
    if (progress != PROGRESS_DONE)
        return progress;
    walker_stop(bot);
    return activity_enter(bot, activity, 1, 1);
}

enum progress run_jump(struct bot *bot, struct activity *activity)
{
    struct request jump = {.kind = REQUEST_JUMP,
                           .power = or_default(activity->step->power, DEFAULT_JUMP_POWER)};
    if (activity->phase == 0)
        return activity_ask(bot, activity, &jump, 1);
    enum progress progress = bot_await_answer(bot);
    if (progress == PROGRESS_DONE && !client_status(bot->client).on_walkable)
        return bot_wait_until(bot, bot->now + GLANCE_SECONDS);
    return progress;
}
