/* Landblocks: loaded round each player, dormant a minute after the last one left, then unloaded. */
#include "standin/standin_local.h"

#define LOADING_SECONDS 0.1
#define AWAKE_SECONDS   60.0
#define LOADED_SECONDS  300.0

struct block *block_find(const struct standin *server, uint16_t id)
{
    return id_map_find(&server->blocks, id);
}

size_t blocks_around(const struct standin *server, uint16_t id, struct block *around[9])
{
    size_t count = 0;
    for (int i = 0; i < 9; i++) {
        uint16_t neighbour;
        if (!landblock_neighbour(id, i / 3 - 1, i % 3 - 1, &neighbour))
            continue;
        around[count] = block_find(server, neighbour);
        count += around[count] != NULL;
    }
    return count;
}

void block_destroy(struct standin *server, struct block *block)
{
    for (size_t i = 0; i < GROUP_COUNT; i++) {
        while (block->groups[i].count > 0)
            entity_destroy(server, block->groups[i].items[block->groups[i].count - 1]);
        ARRAY_RELEASE(&block->groups[i]);
    }
    alarm_cancel(&server->session_timers, &block->chore);
    id_map_remove(&server->blocks, block->id);
    asset_release(block->land);
    heap_free(block);
}

static void unload_if_idle(struct standin *server, void *owner)
{
    struct block *block = owner;
    if (block->groups[GROUP_PLAYERS].count > 0)
        block->loaded_until = server->now + LOADED_SECONDS;
    if (server->now < block->loaded_until)
        alarm_set(&server->session_timers, &block->chore, block->loaded_until, unload_if_idle,
                  block);
    else
        block_destroy(server, block);
}

/* Its objects come a moment after the player who caused it to load. */
static void populate(struct standin *server, void *owner)
{
    struct block *block = owner;
    block->populated_at = server->now;
    alarm_set(&server->session_timers, &block->chore, block->loaded_until, unload_if_idle, block);
    for (size_t i = 0; i < server->world->instance_count; i++) {
        const struct world_instance *instance = &server->world->instances[i];
        if (cell_landblock(instance->position.cell) == block->id &&
            !entity_find(server, instance->guid))
            generator_spawn(server, instance->weenie, instance->guid, &instance->position);
    }
}

/* A dormant one stays dormant, until a player's heartbeat wakes it. */
static struct block *load(struct standin *server, uint16_t id)
{
    struct block *block = block_find(server, id);
    if (!block) {
        const struct landblock *land = landblock_acquire(server->assets, id);
        if (!land)
            return NULL;
        block = HEAP_NEW(server->heap, struct block);
        *block = (struct block){id, land, .populated_at = INFINITY,
                                .awake_until = server->now + AWAKE_SECONDS};
        id_map_put(&server->blocks, id, block);
        alarm_set(&server->session_timers, &block->chore, server->now + LOADING_SECONDS, populate,
                  block);
    }
    block->loaded_until = server->now + LOADED_SECONDS;
    return block;
}

bool blocks_load_around(struct standin *server, const struct position *position)
{
    uint16_t id = cell_landblock(position->cell);
    const struct block *block = load(server, id);
    if (!block ||
        (cell_is_interior(position->cell) && !landblock_interior(block->land, position->cell)))
        return false;
    for (int i = 0; i < 9 && !block->land->is_dungeon; i++) {
        uint16_t neighbour;
        if (landblock_neighbour(id, i / 3 - 1, i % 3 - 1, &neighbour))
            load(server, neighbour);
    }
    return true;
}

void blocks_wake_around(struct standin *server, uint16_t id)
{
    struct block *around[9];
    for (size_t i = blocks_around(server, id, around); i-- > 0;) {
        around[i]->awake_until = server->now + AWAKE_SECONDS;
        around[i]->loaded_until = server->now + LOADED_SECONDS;
    }
}

static bool holds(const struct interior *interior, vec3 point)
{
    const float waist = 1;
    const struct box *box = &interior->bounds;
    return interior->collision && point.x >= box->low.x && point.x <= box->high.x &&
           point.y >= box->low.y && point.y <= box->high.y && point.z + waist >= box->low.z &&
           point.z + waist <= box->high.z;
}

static bool settle_indoors(const struct landblock *land, struct position *position)
{
    const struct interior *interior = landblock_interior(land, position->cell);
    if (!interior || holds(interior, position->frame.origin))
        return interior != NULL;
    for (size_t i = 0; i < interior->portal_count; i++) {
        const struct interior *next = landblock_interior(land, interior->portals[i].other_cell);
        if (next && holds(next, position->frame.origin)) {
            position->cell = next->id;
            return true;
        }
    }
    return false;
}

bool block_settle(const struct standin *server, struct position *position)
{
    bool indoors = cell_is_interior(position->cell);
    if (!indoors && !position_move_outdoors(position))
        return false;
    const struct block *block = block_find(server, cell_landblock(position->cell));
    if (!block)
        return false;
    if (indoors)
        return settle_indoors(block->land, position);
    vec3 *origin = &position->frame.origin;
    origin->z = terrain_height(&block->land->terrain, origin->x, origin->y);
    return true;
}
