/* Chooses among the objects that a client sees. */

#include <fnmatch.h>

#include "bot/bot_local.h"

#define AIM_HEIGHT_METRES 1.0f
#define NEAR_MISS_METRES  0.75f

const char *const object_kind_names[] = {"any",  "portal",    "door",   "monster", "player", "npc",
                                         "item", "lifestone", "corpse", "chest",   "vendor", NULL};

enum object_kind target_kind(const struct object *object)
{
    static const struct {
        uint32_t flag;
        enum object_kind kind;
    } flagged[] = {
        {DESCRIPTION_PLAYER, OBJECT_PLAYER},       {DESCRIPTION_PORTAL, OBJECT_PORTAL},
        {DESCRIPTION_DOOR, OBJECT_DOOR},           {DESCRIPTION_CORPSE, OBJECT_CORPSE},
        {DESCRIPTION_LIFESTONE, OBJECT_LIFESTONE},
    };
    for (size_t i = 0; i < COUNT_OF(flagged); i++)
        if (object->description & flagged[i].flag)
            return flagged[i].kind;
    if (object->item_type & ITEM_CREATURE)
        return object->description & DESCRIPTION_ATTACKABLE ? OBJECT_MONSTER : OBJECT_NPC;
    if (!(object->description & DESCRIPTION_STUCK))
        return OBJECT_ITEM;
    return object->item_type & ITEM_CONTAINER ? OBJECT_CHEST : OBJECT_ANY;
}

/* What never leaves is wanted all the same, since the server's sight is not quite ours. */
static bool has_left_unseen(const struct object *object)
{
    enum object_kind kind = object->is_leftover ? target_kind(object) : OBJECT_ANY;
    return kind == OBJECT_CORPSE || kind == OBJECT_MONSTER || kind == OBJECT_ITEM;
}

/* Infinite for what is not in the world, or has died and not yet become a corpse. */
static float distance_to(const struct object *player, const struct object *object)
{
    if (object == player || !object->position.cell || object->parent || object->container ||
        object->wielder || object->state & STATE_HIDDEN || has_left_unseen(object) ||
        (client_sees_dead(object) && target_kind(object) != OBJECT_CORPSE))
        return INFINITY;
    return position_distance(&player->position, &object->position);
}

/* A corpse is chosen only by its kind or its name. */
static bool is_wanted_kind(const struct object *object, const struct selector *wanted)
{
    if (wanted->kind == OBJECT_VENDOR)
        return object->description & DESCRIPTION_VENDOR;
    return wanted->kind == OBJECT_ANY ? wanted->name || target_kind(object) != OBJECT_CORPSE
                                      : target_kind(object) == wanted->kind;
}

float target_match(const struct object *player, const struct object *object,
                   const struct selector *wanted)
{
    float distance = is_wanted_kind(object, wanted) ? distance_to(player, object) : INFINITY;
    bool matches = distance <= (wanted->within > 0 ? wanted->within : SIGHT_METRES) &&
                   (!wanted->name || fnmatch(wanted->name, object->name, FNM_CASEFOLD) == 0);
    return matches ? distance : INFINITY;
}

const struct object *target_select(struct bot *bot, const struct selector *wanted)
{
    const struct object *player = client_player(bot->client);
    const struct object *chosen = NULL;
    const struct object *object;
    float nearest = INFINITY;
    uint32_t seen = 0;
    for (size_t cursor = 0; (object = object_table_next(client_objects(bot->client), &cursor));) {
        float distance = target_match(player, object, wanted);
        if (isinf(distance))
            continue;
        if (wanted->pick == PICK_NEAREST ? distance <= nearest
                                         : random_below(&bot->random, ++seen) == 0) {
            chosen = object;
            nearest = distance;
        }
    }
    return chosen;
}

bool bot_sees(struct bot *bot, const struct selector *selector)
{
    return target_select(bot, selector) != NULL;
}

const struct object *target_in_sight(struct bot *bot, struct object_id id)
{
    const struct object *object = object_table_get(client_objects(bot->client), id);
    return object && distance_to(client_player(bot->client), object) < LANDBLOCK_METRES ? object
                                                                                        : NULL;
}

float target_reach(struct bot *bot, const struct object *object)
{
    struct body_snapshot own = {0};
    struct body_snapshot other = {0};
    physics_snapshot(client_physics(bot->client), client_player(bot->client)->id, &own);
    physics_snapshot(client_physics(bot->client), object->id, &other);
    return own.radius + other.radius;
}

bool target_has_clear_shot(struct bot *bot, const struct object *object)
{
    struct position here = client_status(bot->client).position;
    vec3 aim = vec3_add(position_offset(&here, &object->position), (vec3){0, 0, AIM_HEIGHT_METRES});
    struct position end;
    return physics_sweep_camera(client_physics(bot->client), vec3_add(here.frame.origin, aim),
                                &end) &&
           end.cell &&
           vec3_length(vec3_subtract(position_offset(&here, &end), aim)) < NEAR_MISS_METRES;
}
