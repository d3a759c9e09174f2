/* Chooses among the objects that a client sees. */

#include <fnmatch.h>

#include "bot/bot_local.h"

#define TARGET_PATIENCE_SECONDS 10.0
#define LOOK_AGAIN_SECONDS      0.5
#define NEAR_PLACE_METRES       96.0f

static enum object_kind kind_of(const struct object *object)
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
    return object->description & DESCRIPTION_STUCK ? OBJECT_ANY : OBJECT_ITEM;
}

/* Infinite for what is not in the world, or has died and not yet become a corpse. */
static float distance_to(const struct object *player, const struct object *object)
{
    if (object == player || !object->position.cell || object->parent || object->container ||
        object->wielder || object->state & STATE_HIDDEN ||
        (client_sees_dead(object) && kind_of(object) != OBJECT_CORPSE))
        return INFINITY;
    return position_distance(&player->position, &object->position);
}

/* A corpse is chosen only by its kind or its name. */
static bool is_wanted_kind(const struct object *object, enum object_kind kind, bool named)
{
    return kind == OBJECT_ANY ? named || kind_of(object) != OBJECT_CORPSE : kind_of(object) == kind;
}

const struct object *target_select(struct bot *bot, const struct selector *selector,
                                   enum object_kind kind)
{
    const struct selector wanted = selector ? *selector : (struct selector){0};
    kind = wanted.kind == OBJECT_ANY ? kind : wanted.kind;
    float nearest = (float)(wanted.within > 0 ? wanted.within : SIGHT_METRES);

    const struct object *player = client_player(bot->client);
    const struct object *chosen = NULL;
    const struct object *object;
    uint32_t seen = 0;
    for (size_t cursor = 0; (object = object_table_next(client_objects(bot->client), &cursor));) {
        if (!is_wanted_kind(object, kind, wanted.name != NULL))
            continue;
        float distance = distance_to(player, object);
        if (distance > nearest ||
            (wanted.name && fnmatch(wanted.name, object->name, FNM_CASEFOLD) != 0))
            continue;
        if (wanted.pick == PICK_NEAREST)
            nearest = distance;
        if (wanted.pick == PICK_NEAREST || random_below(&bot->random, ++seen) == 0)
            chosen = object;
    }
    return chosen;
}

bool bot_sees(struct bot *bot, const struct selector *selector)
{
    return target_select(bot, selector, OBJECT_ANY) != NULL;
}

bool condition_holds(struct bot *bot, const struct condition *condition)
{
    if (condition->sees && !bot_sees(bot, condition->sees))
        return false;
    if (condition->near && position_distance(&client_player(bot->client)->position,
                                             &condition->near->position) > NEAR_PLACE_METRES)
        return false;
    return random_unit(&bot->random) < condition->chance;
}

/* Says what is amiss with an object that has the name, if there is one. */
static enum progress fail_to_find(struct bot *bot, const struct selector *selector,
                                  enum object_kind kind)
{
    static const char *const lacks[] = {
        [OBJECT_PORTAL] = "is no portal",
        [OBJECT_DOOR] = "is no door",
        [OBJECT_MONSTER] = "is no monster, and cannot be attacked",
        [OBJECT_PLAYER] = "is no player",
        [OBJECT_NPC] = "is no NPC",
        [OBJECT_ITEM] = "is no item, and cannot be picked up",
        [OBJECT_LIFESTONE] = "is no lifestone",
        [OBJECT_CORPSE] = "is no corpse",
    };
    const struct selector wanted = selector ? *selector : (struct selector){0};
    kind = wanted.kind == OBJECT_ANY ? kind : wanted.kind;
    const struct selector by_name = {.name = wanted.name};
    const struct object *object = target_select(bot, &by_name, kind);
    if (object && wanted.within > 0)
        return bot_fail(bot, "no-target", "\"%s\" is %.0f m away, and so not within %g m",
                        object->name, distance_to(client_player(bot->client), object),
                        wanted.within);
    if (!wanted.name)
        return bot_fail(bot, "no-target", "nothing of that kind is in sight");
    object = target_select(bot, &by_name, OBJECT_ANY);
    if (object && kind != OBJECT_ANY)
        return bot_fail(bot, "no-target", "\"%s\" is in sight, but %s", object->name, lacks[kind]);
    return bot_fail(bot, "no-target", "nothing named \"%s\" is in sight", wanted.name);
}

enum progress target_acquire(struct bot *bot, struct activity *activity,
                             const struct selector *selector)
{
    const struct object *object = target_select(bot, selector, activity->step->action->target_kind);
    if (object) {
        activity->target = object->id;
        activity->until = 0;
        return PROGRESS_DONE;
    }
    if (activity->until == 0)
        activity->until = bot->now + TARGET_PATIENCE_SECONDS;
    if (bot->now < activity->until)
        return activity_enter(bot, activity, activity->phase, LOOK_AGAIN_SECONDS);
    return fail_to_find(bot, selector, activity->step->action->target_kind);
}

const struct object *target_current(struct bot *bot, const struct activity *activity)
{
    const struct object *object = object_table_get(client_objects(bot->client), activity->target);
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
