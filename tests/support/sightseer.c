#include "support/sightseer.h"

#include "assets/landblock.h"
#include "assets/motion.h"
#include "client/animation/animator.h"
#include "client/effects/effects.h"
#include "client/physics/physics.h"

enum {
    RIGHT_HAND = 1
};

#define SPAWN_SPACING_METRES 1.5f

struct exhibit {
    struct object_id id;
    const struct model *model;
    const struct motion_table *table;
    struct animator *animator;
};

bool sightseer_init(struct sightseer *sightseer, const struct world *world, struct assets *assets,
                    const struct render_options *options, struct error *error)
{
    *sightseer = (struct sightseer){.world = world, .assets = assets};
    sightseer->renderer = renderer_create(assets, &sightseer->ledger, options, error);
    return sightseer->renderer != NULL;
}

void sightseer_release(struct sightseer *sightseer)
{
    sightseer_leave(sightseer);
    renderer_destroy(sightseer->renderer);
}

static void exhibit(struct sightseer *sightseer, const struct weenie *weenie,
                    struct position position, struct object_id holder, double now)
{
    struct exhibit item = {.id = {(uint32_t)sightseer->exhibits.count + 1, 1},
                           .model = model_acquire(sightseer->assets, weenie->setup),
                           .table = motion_table_acquire(sightseer->assets, weenie->motion_table)};
    if (!item.model) {
        asset_release(item.table);
        return;
    }
    item.animator = animator_create(&sightseer->ledger, item.model, item.table, false);
    animator_set_placement(item.animator, holder.guid ? RIGHT_HAND : DAT_PLACEMENT_RESTING);
    ARRAY_PUSH(NULL, &sightseer->exhibits, item);

    effects_add_object(sightseer->effects, item.id, &(struct effect_source){.model = item.model},
                       now);
    renderer_add_object(sightseer->renderer, item.id, weenie->setup, &weenie->appearance);
    renderer_move_object(sightseer->renderer,
                         &(struct body_snapshot){.id = item.id,
                                                 .position = position,
                                                 .scale = weenie->scale > 0 ? weenie->scale : 1,
                                                 .resident = true,
                                                 .parent = holder,
                                                 .location = RIGHT_HAND,
                                                 .animator = item.animator});
    if (weenie->wielded)
        exhibit(sightseer, weenie->wielded, position, item.id, now);
}

static void load_landblock(struct sightseer *sightseer, uint16_t id, double now)
{
    const struct landblock *landblock = landblock_acquire(sightseer->assets, id);
    if (!landblock)
        return;
    ARRAY_PUSH(NULL, &sightseer->landblocks, landblock);
    effects_add_landblock(sightseer->effects, landblock, now);
    renderer_add_landblock(sightseer->renderer, id);

    for (size_t i = 0; i < sightseer->world->instance_count; i++) {
        const struct weenie *weenie = sightseer->world->instances[i].weenie;
        struct position position = sightseer->world->instances[i].position;
        if (cell_landblock(position.cell) != id)
            continue;
        if (weenie->kind != WEENIE_GENERATOR)
            exhibit(sightseer, weenie, position, (struct object_id){0}, now);
        for (uint32_t spawn = 0; spawn < weenie->generator.count; spawn++) {
            exhibit(sightseer, weenie->generator.spawn, position, (struct object_id){0}, now);
            position.frame.origin.x += SPAWN_SPACING_METRES;
        }
    }
}

void sightseer_visit(struct sightseer *sightseer, const struct position *place, double now)
{
    sightseer_leave(sightseer);
    sightseer->effects = effects_create(&sightseer->ledger, sightseer->assets, 1, false);
    for (int i = 0; i < 9; i++) {
        uint16_t id;
        if (landblock_neighbour(cell_landblock(place->cell), i / 3 - 1, i % 3 - 1, &id))
            load_landblock(sightseer, id, now);
    }
    exhibit(sightseer, sightseer->world->player, *place, (struct object_id){0}, now);
    sightseer->camera = (struct camera){.player = *place};
    sightseer->camera.eye.frame.origin = renderer_wanted_eye(place);
    effects_update(sightseer->effects, now);
    renderer_maintain(sightseer->renderer, sightseer->effects, now);
}

void sightseer_meet(struct sightseer *sightseer, struct position position, double now)
{
    exhibit(sightseer, sightseer->world->player, position, (struct object_id){0}, now);
}

void sightseer_leave(struct sightseer *sightseer)
{
    effects_destroy(sightseer->effects);
    sightseer->effects = NULL;
    for (size_t i = 0; i < sightseer->exhibits.count; i++) {
        const struct exhibit *item = &sightseer->exhibits.items[i];
        renderer_remove_object(sightseer->renderer, item->id);
        animator_destroy(item->animator);
        asset_release(item->table);
        asset_release(item->model);
    }
    for (size_t i = 0; i < sightseer->landblocks.count; i++) {
        renderer_remove_landblock(sightseer->renderer, sightseer->landblocks.items[i]->id);
        asset_release(sightseer->landblocks.items[i]);
    }
    ARRAY_RELEASE(&sightseer->exhibits);
    ARRAY_RELEASE(&sightseer->landblocks);
}

void sightseer_draw(struct sightseer *sightseer, double now)
{
    effects_update(sightseer->effects, now);
    renderer_draw(sightseer->renderer, &sightseer->camera, sightseer->effects, now);
}
