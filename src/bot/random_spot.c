/* Chooses where a bot wanders to. */

#include "bot/bot_local.h"

#define SHORTEST_WALK_METRES    2.0f
#define PORTAL_CLEARANCE_METRES 4.0f

enum {
    MOST_TRIES = 8
};

/* How far it can go in that direction without coming close to a portal. */
static float clear_of_portals(struct bot *bot, const struct position *from, vec3 direction,
                              float distance)
{
    const struct object *object;
    for (size_t cursor = 0; (object = object_table_next(client_objects(bot->client), &cursor));) {
        if (!(object->description & DESCRIPTION_PORTAL) || !object->position.cell)
            continue;
        vec3 offset = position_offset(from, &object->position);
        float along = vec3_level_dot(offset, direction);
        float aside = fabsf(offset.x * direction.y - offset.y * direction.x);
        if (along > 0 && aside < PORTAL_CLEARANCE_METRES)
            distance = MIN(distance, along - PORTAL_CLEARANCE_METRES);
    }
    return distance;
}

/* A gathered crowd would drift apart if each login gave its bots new centres. */
static const struct position *usual_centre(struct bot *bot)
{
    const struct position *arrival = &client_arrival(bot->client)->position;
    const struct place *gather = bot->options.fleet->gather;
    return gather && place_has_gathered(gather, arrival) ? &gather->position : arrival;
}

/* Straight towards a random point, as far as the way is open: so it is always within reach. */
static bool try_spot(struct bot *bot, const struct position *centre, float radius,
                     struct position *end)
{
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
    return position_distance(&here, end) >= MIN(SHORTEST_WALK_METRES, radius / 2);
}

bool random_spot_find(struct bot *bot, const struct position *centre, float radius,
                      struct position *spot)
{
    for (int i = 0; i < MOST_TRIES; i++)
        if (try_spot(bot, centre ? centre : usual_centre(bot), radius, spot))
            return true;
    return false;
}
