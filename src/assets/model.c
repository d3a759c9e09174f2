#include "assets/model.h"

#include "assets/bounds.h"
#include "assets/cache_local.h"
#include "assets/collision.h"

#define DEFAULT_FRAME_RATE 30.0f

static void describe_shape(struct shape *shape, const struct dat_gfxobj *gfxobj,
                           struct arena *arena)
{
    const struct dat_geometry *geometry = &gfxobj->geometry;
    shape->bounds = bounds_of_geometry(geometry);
    shape->has_physics_bsp = geometry->physics_bsp.node_count > 0;
    shape->sphere = shape->has_physics_bsp ? geometry->physics_bsp.nodes[0].bounds
                                           : bounds_sphere(&shape->bounds);
    shape->collision = collision_mesh_prepare(arena, gfxobj);
}

static bool prepare_shape(struct preparation *preparation, uint32_t id, void *asset)
{
    struct shape *shape = asset;
    const struct dat_gfxobj *gfxobj = preparation_read(preparation, DAT_GFXOBJ, id);
    if (!gfxobj)
        return false;
    shape->id = id;
    describe_shape(shape, gfxobj, preparation->arena);
    return true;
}

static const struct shape *shape_acquire(struct assets *assets, uint32_t gfxobj)
{
    return asset_acquire(assets, ASSET_SHAPE, gfxobj, sizeof(struct shape), prepare_shape);
}

static const struct shape *hold_shape(struct preparation *preparation, uint32_t gfxobj)
{
    const struct shape *shape =
        preparation_hold(preparation, shape_acquire(preparation->assets, gfxobj));
    if (shape)
        return shape;
    struct shape *empty = ARENA_NEW(preparation->arena, struct shape, 1);
    describe_shape(empty, &(struct dat_gfxobj){0}, preparation->arena);
    return empty;
}

static const struct dat_setup *setup_of_gfxobj(struct preparation *preparation, uint32_t gfxobj)
{
    const struct shape *shape =
        preparation_hold(preparation, shape_acquire(preparation->assets, gfxobj));
    if (!shape)
        return NULL;
    struct dat_setup *setup = ARENA_NEW(preparation->arena, struct dat_setup, 1);
    setup->flags = shape->has_physics_bsp ? DAT_SETUP_HAS_PHYSICS_BSP : 0;
    setup->part_count = 1;
    setup->parts = &shape->id;
    setup->sorting_sphere = shape->sphere;
    return setup;
}

static const struct frame *find_placement(const struct dat_setup *setup, uint32_t key)
{
    for (uint32_t i = 0; i < setup->placement_count; i++)
        if (setup->placements[i].key == key)
            return setup->placements[i].pose.parts;
    return NULL;
}

static const struct frame *resting_frames(const struct dat_setup *setup, struct arena *arena)
{
    const struct frame *frames = find_placement(setup, DAT_PLACEMENT_RESTING);
    if (!frames)
        frames = find_placement(setup, DAT_PLACEMENT_DEFAULT);
    if (frames)
        return frames;
    struct frame *unmoved = ARENA_NEW(arena, struct frame, setup->part_count);
    for (uint32_t i = 0; i < setup->part_count; i++)
        unmoved[i] = FRAME_IDENTITY;
    return unmoved;
}

static struct sphere resting_bounds(const struct model *model)
{
    struct box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const struct model_part *part = &model->parts[i];
        bounds_include_placed(&bounds, &part->shape->bounds, part->scale, &model->resting[i]);
    }
    return bounds_sphere(&bounds);
}

static bool prepare_model(struct preparation *preparation, uint32_t id, void *asset)
{
    const struct dat_setup *setup = dat_kind_of(DAT_PORTAL, id) == DAT_GFXOBJ
                                        ? setup_of_gfxobj(preparation, id)
                                        : preparation_keep(preparation, DAT_SETUP, id);
    if (!setup)
        return false;
    if (setup->part_count == 0)
        return preparation_refuse(preparation, DAT_SETUP, id, "it has no parts");

    struct model *model = asset;
    struct model_part *parts = ARENA_NEW(preparation->arena, struct model_part, setup->part_count);
    for (uint32_t i = 0; i < setup->part_count; i++) {
        parts[i].shape = hold_shape(preparation, setup->parts[i]);
        parts[i].scale = setup->scales ? setup->scales[i] : (vec3){1, 1, 1};
        model->has_physics_bsp |= parts[i].shape->has_physics_bsp;
    }
    model->id = id;
    model->setup = setup;
    model->part_count = setup->part_count;
    model->parts = parts;
    model->resting = resting_frames(setup, preparation->arena);
    model->bounds = resting_bounds(model);
    const struct dat_animation *animation = preparation_hold(
        preparation, animation_acquire(preparation->assets, setup->default_animation));
    if (animation)
        model->default_clip =
            (struct clip){animation, 0, (int32_t)animation->frame_count - 1, DEFAULT_FRAME_RATE};
    model->collision = collision_shape_prepare(preparation->arena, model);
    return true;
}

const struct model *model_acquire(struct assets *assets, uint32_t setup_or_gfxobj)
{
    return asset_acquire(assets, ASSET_MODEL, setup_or_gfxobj, sizeof(struct model), prepare_model);
}

const struct frame *model_placement(const struct model *model, uint32_t placement)
{
    const struct frame *frames = find_placement(model->setup, placement);
    if (!frames)
        frames = find_placement(model->setup, DAT_PLACEMENT_DEFAULT);
    return frames ? frames : model->resting;
}

const struct dat_location *model_holding_location(const struct model *model, uint32_t location)
{
    for (uint32_t i = 0; i < model->setup->holding_count; i++)
        if (model->setup->holding[i].key == location)
            return &model->setup->holding[i];
    return NULL;
}
