/* Things in the world: their making, their place, and their end. */
#include "standin/standin_local.h"

#include <assert.h>

#include "base/text.h"

struct entity *entity_find(const struct standin *server, uint32_t guid)
{
    return id_map_find(&server->entities, guid);
}

struct entity *entity_create(struct standin *server, const struct weenie *weenie, uint32_t guid)
{
    struct entity *entity = HEAP_NEW(server->heap, struct entity);
    entity->guid = guid ? guid : server->next_dynamic_guid++;
    entity->weenie = entity->looks = weenie;
    entity->traits = weenie_traits_of(server, weenie);
    entity->appearance = entity->traits->appearance;
    entity->state = weenie->physics_state;
    entity->health = entity->traits->health;
    entity->held = weenie->wielded ? server->next_dynamic_guid++ : 0;
    entity->movement =
        movement_of(STANCE_NON_COMBAT, weenie->kind == WEENIE_DOOR ? MOTION_OFF : MOTION_READY);
    text_copy(entity->name, sizeof entity->name, weenie->name);
    id_map_put(&server->entities, entity->guid, entity);
    return entity;
}

static enum entity_group group_of(const struct entity *entity)
{
    switch (entity->weenie->kind) {
    case WEENIE_PLAYER:
        return GROUP_PLAYERS;
    case WEENIE_MONSTER:
        return GROUP_MONSTERS;
    case WEENIE_PORTAL:
        return GROUP_PORTALS;
    default:
        return GROUP_OTHERS;
    }
}

static void leave_block(struct entity *entity)
{
    if (!entity->block)
        return;
    __typeof__(entity->block->groups[0]) *group = &entity->block->groups[group_of(entity)];
    size_t place = group->count - 1;
    while (group->items[place] != entity)
        place--;
    ARRAY_SWAP_REMOVE(group, place);
    entity->block = NULL;
}

/* The landblock must be loaded. Sight is worked out afresh only when the cell changes. */
void entity_place(struct standin *server, struct entity *entity, const struct position *position)
{
    bool same_cell = entity->block && entity->position.cell == position->cell;
    entity->position = *position;
    if (same_cell)
        return;
    struct block *block = block_find(server, cell_landblock(position->cell));
    assert(block);
    if (block != entity->block) {
        leave_block(entity);
        entity->block = block;
        ARRAY_PUSH(server->heap, &block->groups[group_of(entity)], entity);
    }
    const struct interior *interior = landblock_interior(block->land, position->cell);
    entity->seen_from_outside = !interior || interior->seen_from_outside;
    if (entity->avatar)
        viewer_look_around(server, entity->avatar);
    viewers_consider(server, entity);
}

void entity_discard(struct standin *server, struct entity *entity)
{
    viewers_forget(entity);
    generator_lose(server, entity);
    if (entity->avatar)
        avatar_destroy(server, entity->avatar);
    leave_block(entity);
    alarm_cancel(&server->entity_timers, &entity->act);
    alarm_cancel(&server->entity_timers, &entity->expiry);
    id_map_remove(&server->entities, entity->guid);
    ARRAY_RELEASE(&entity->spawns);
    if (server->options.leak_objects)
        ARRAY_PUSH(server->heap, &server->leaked, entity);
    else
        heap_free(entity);
}

void entity_destroy(struct standin *server, struct entity *entity)
{
    broadcast_to_others(server, entity, ANY_DISTANCE,
                        MESSAGE_OF(MESSAGE_DELETE_OBJECT,
                                   .removal = {entity->guid, entity->stamps[STAMP_INSTANCE]}));
    if (entity->held)
        broadcast_to_others(server, entity, ANY_DISTANCE,
                            MESSAGE_OF(MESSAGE_DELETE_OBJECT, .removal.guid = entity->held));
    entity_discard(server, entity);
}

uint32_t entity_health(const struct entity *creature)
{
    return creature->avatar ? creature->avatar->character->vitals[VITAL_HEALTH] : creature->health;
}

uint32_t entity_most_health(const struct entity *creature)
{
    return creature->avatar ? creature->avatar->most_vitals[VITAL_HEALTH]
                            : creature->traits->health;
}

float entity_gap(const struct entity *a, const struct entity *b)
{
    vec3 offset = position_offset(&a->position, &b->position);
    float level = vec3_level_length(offset) - a->traits->radius - b->traits->radius;
    float upright = offset.z > 0 ? offset.z - a->traits->height : -offset.z - b->traits->height;
    return upright > 0 ? hypotf(fmaxf(level, 0), upright) : level;
}

void entity_after(struct standin *server, struct entity *entity, struct alarm *alarm,
                  double seconds, alarm_handler *handler)
{
    alarm_set(&server->entity_timers, alarm, server->now + seconds, handler, entity);
}

static void expire(struct standin *server, void *owner)
{
    entity_destroy(server, owner);
}

void entity_expire_after(struct standin *server, struct entity *entity, double seconds)
{
    entity_after(server, entity, &entity->expiry, seconds, expire);
}
