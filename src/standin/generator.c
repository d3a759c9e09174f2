/* Bringing things to life: the world's placed objects, and what generators keep making. */
#include "standin/standin_local.h"

enum {
    EFFECT_CREATE = 0x58
};

static struct entity *bring_to_life(struct standin *server, const struct weenie *weenie,
                                    uint32_t guid, const struct position *position)
{
    struct entity *entity = entity_create(server, weenie, guid);
    entity_place(server, entity, position);
    if (weenie->kind == WEENIE_MONSTER)
        monster_spawned(server, entity);
    /* ACE counts whole seconds left, and looks once a second. */
    if (weenie->lifespan_seconds)
        entity_expire_after(server, entity,
                            weenie->lifespan_seconds - random_unit(&server->random));
    return entity;
}

static struct position scatter(struct standin *server, const struct entity *generator)
{
    float radius = generator->weenie->generator.radius;
    struct position spot = generator->position;
    spot.frame.origin.x += (float)random_between(&server->random, -radius, radius);
    spot.frame.origin.y += (float)random_between(&server->random, -radius, radius);
    return radius > 0 && block_settle(server, &spot) ? spot : generator->position;
}

static void top_up(struct standin *server, void *owner)
{
    struct entity *generator = owner;
    const struct weenie_generator *rule = &generator->weenie->generator;
    while (generator->spawns.count < rule->count) {
        struct position spot = scatter(server, generator);
        struct entity *spawn = bring_to_life(server, rule->spawn, 0, &spot);
        spawn->generator = generator->guid;
        broadcast_effect(server, spawn, MESSAGE_PLAY_EFFECT, EFFECT_CREATE, 1);
        ARRAY_PUSH(server->heap, &generator->spawns, spawn->guid);
    }
}

void generator_spawn(struct standin *server, const struct weenie *weenie, uint32_t guid,
                     const struct position *position)
{
    struct entity *entity = bring_to_life(server, weenie, guid, position);
    if (weenie->kind == WEENIE_GENERATOR)
        top_up(server, entity);
}

/* A full generator has no timer. When it needs one again, it keeps to the period that began when
 * its landblock loaded. */
void generator_lose(struct standin *server, const struct entity *spawn)
{
    struct entity *generator = entity_find(server, spawn->generator);
    for (size_t i = 0; generator && i < generator->spawns.count; i++) {
        if (generator->spawns.items[i] != spawn->guid)
            continue;
        ARRAY_SWAP_REMOVE(&generator->spawns, i);
        double interval = generator->weenie->generator.interval_seconds;
        double phase = fmod(server->now - generator->block->populated_at, interval);
        entity_after(server, generator, &generator->act, interval - phase, top_up);
        return;
    }
}
