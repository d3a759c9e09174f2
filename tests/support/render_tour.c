#include "support/render_tour.h"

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

bool render_tour_init(struct render_tour *tour, const struct world *world, struct assets *assets,
                      const struct render_options *options, struct error *error)
{
    *tour = (struct render_tour){.world = world, .assets = assets};
    tour->renderer = renderer_create(assets, &tour->ledger, options, error);
    return tour->renderer != NULL;
}

static void leave(struct render_tour *tour)
{
    effects_destroy(tour->effects);
    tour->effects = NULL;
    for (size_t i = 0; i < tour->exhibits.count; i++) {
        const struct exhibit *item = &tour->exhibits.items[i];
        renderer_remove_object(tour->renderer, item->id);
        animator_release(item->animator, &tour->ledger);
        heap_free(item->animator);
        asset_release(item->table);
        asset_release(item->model);
    }
    for (size_t i = 0; i < tour->landblocks.count; i++) {
        renderer_remove_landblock(tour->renderer, tour->landblocks.items[i]->id);
        asset_release(tour->landblocks.items[i]);
    }
    ARRAY_RELEASE(&tour->exhibits);
    ARRAY_RELEASE(&tour->landblocks);
}

void render_tour_release(struct render_tour *tour)
{
    leave(tour);
    renderer_destroy(tour->renderer);
}

static void exhibit(struct render_tour *tour, const struct weenie *weenie, struct position position,
                    struct object_id holder, double now)
{
    struct exhibit item = {.id = {(uint32_t)tour->exhibits.count + 1, 1},
                           .model = model_acquire(tour->assets, weenie->setup),
                           .table = motion_table_acquire(tour->assets, weenie->motion_table)};
    if (!item.model) {
        asset_release(item.table);
        return;
    }
    item.animator = HEAP_NEW(NULL, struct animator);
    animator_init(item.animator, &tour->ledger, item.model, item.table, false);
    animator_set_placement(item.animator, holder.guid ? RIGHT_HAND : DAT_PLACEMENT_RESTING);
    ARRAY_PUSH(NULL, &tour->exhibits, item);

    effects_add_object(tour->effects, item.id, &(struct effect_source){.model = item.model}, now);
    renderer_add_object(tour->renderer, item.id, weenie->setup, &weenie->appearance);
    renderer_move_object(tour->renderer,
                         &(struct body_snapshot){.id = item.id,
                                                 .position = position,
                                                 .scale = weenie->scale > 0 ? weenie->scale : 1,
                                                 .resident = true,
                                                 .parent = holder,
                                                 .location = RIGHT_HAND,
                                                 .animator = item.animator});
    if (weenie->wielded)
        exhibit(tour, weenie->wielded, position, item.id, now);
}

static void load_landblock(struct render_tour *tour, uint16_t id, double now)
{
    const struct landblock *landblock = landblock_acquire(tour->assets, id);
    if (!landblock)
        return;
    ARRAY_PUSH(NULL, &tour->landblocks, landblock);
    effects_add_landblock(tour->effects, landblock, now);
    renderer_add_landblock(tour->renderer, id);

    for (size_t i = 0; i < tour->world->instance_count; i++) {
        const struct weenie *weenie = tour->world->instances[i].weenie;
        struct position position = tour->world->instances[i].position;
        if (cell_landblock(position.cell) != id)
            continue;
        if (weenie->kind != WEENIE_GENERATOR)
            exhibit(tour, weenie, position, (struct object_id){0}, now);
        for (uint32_t spawn = 0; spawn < weenie->generator.count; spawn++) {
            exhibit(tour, weenie->generator.spawn, position, (struct object_id){0}, now);
            position.frame.origin.x += SPAWN_SPACING_METRES;
        }
    }
}

void render_tour_visit(struct render_tour *tour, const struct position *place, double now)
{
    leave(tour);
    tour->effects = effects_create(&tour->ledger, tour->assets, 1, false);
    for (int i = 0; i < 9; i++) {
        uint16_t id;
        if (landblock_neighbour(cell_landblock(place->cell), i / 3 - 1, i % 3 - 1, &id))
            load_landblock(tour, id, now);
    }
    exhibit(tour, tour->world->player, *place, (struct object_id){0}, now);
    tour->camera = (struct camera){.player = *place};
    tour->camera.eye.frame.origin = renderer_wanted_eye(place);
    effects_update(tour->effects, now);
    renderer_maintain(tour->renderer, tour->effects, now);
}

void render_tour_meet(struct render_tour *tour, struct position position, double now)
{
    exhibit(tour, tour->world->player, position, (struct object_id){0}, now);
}

void render_tour_draw(struct render_tour *tour, double now)
{
    effects_update(tour->effects, now);
    renderer_draw(tour->renderer, &tour->camera, tour->effects, now);
}
