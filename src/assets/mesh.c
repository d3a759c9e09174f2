/* Meshes of GfxObjs and of interior cells. */
#include "assets/mesh_local.h"

enum {
    DEGRADE_FACES_VIEWER = 2,
    DEGRADE_TURNS_ABOUT_Z = 5,
};

#define TOO_MANY_VERTICES "it has over 65,535 distinct vertices to draw"

/* A slot for each surface, and a last one for polygons that name none of them. */
static struct mesh_builder start_with_surfaces(struct preparation *preparation,
                                               const uint32_t *surfaces, uint32_t count)
{
    struct mesh_builder builder = mesh_builder_start(preparation, count + 1);
    for (uint32_t i = 0; i <= count; i++) {
        const struct material *material =
            i < count ? material_acquire(preparation->assets, surfaces[i]) : NULL;
        preparation_hold(preparation, material);
        builder.slots[i].material = material ? *material : MATERIAL_GREY;
    }
    return builder;
}

static void add_face(struct mesh_builder *builder, const struct dat_geometry *geometry,
                     const struct dat_polygon *polygon, bool back)
{
    bool own = back && polygon->sides == DAT_SIDES_OWN_BACK;
    const uint8_t *uvs = own ? polygon->back_uvs : polygon->front_uvs;
    uint32_t slot = (uint16_t)(own ? polygon->back_surface : polygon->front_surface);
    slot = MIN(slot, builder->slot_count - 1);
    if (builder->slots[slot].material.opacity == 0)
        return;

    struct mesh_vertex corners[UINT8_MAX];
    size_t count = polygon->corner_count;
    for (size_t i = 0; i < count; i++) {
        const struct dat_vertex *vertex = &geometry->vertices[polygon->corners[i]];
        size_t choice = uvs ? uvs[i] : 0;
        struct dat_uv uv = choice < vertex->uv_count ? vertex->uvs[choice] : (struct dat_uv){0, 0};
        corners[back ? count - 1 - i : i] =
            mesh_vertex_of(vertex->position, vec3_scale(vertex->normal, back ? -1 : 1), uv.u, uv.v);
    }
    mesh_builder_add(builder, slot, corners, count);
}

static void add_polygon(struct mesh_builder *builder, const struct dat_geometry *geometry,
                        const struct dat_polygon *polygon)
{
    add_face(builder, geometry, polygon, false);
    if (polygon->sides == DAT_SIDES_BOTH || polygon->sides == DAT_SIDES_OWN_BACK)
        add_face(builder, geometry, polygon, true);
}

static bool prepare_mesh(struct preparation *preparation, uint32_t id, void *asset)
{
    const struct dat_gfxobj *gfxobj = preparation_read(preparation, DAT_GFXOBJ, id);
    if (!gfxobj)
        return false;
    struct mesh_builder builder =
        start_with_surfaces(preparation, gfxobj->surfaces, gfxobj->surface_count);
    for (uint32_t i = 0; i < gfxobj->geometry.polygon_count; i++)
        add_polygon(&builder, &gfxobj->geometry, &gfxobj->geometry.polygons[i]);
    *(struct mesh *)asset = mesh_builder_finish(&builder, asset_key(ASSET_MESH, id));
    return !builder.overflowed ||
           preparation_refuse(preparation, DAT_GFXOBJ, id, TOO_MANY_VERTICES);
}

static const struct mesh *hold_mesh(struct preparation *preparation, uint32_t gfxobj)
{
    return preparation_hold(preparation, asset_acquire(preparation->assets, ASSET_MESH, gfxobj,
                                                       sizeof(struct mesh), prepare_mesh));
}

static enum facing facing_of(uint32_t mode)
{
    if (mode == DEGRADE_TURNS_ABOUT_Z)
        return FACING_VIEWER_UPRIGHT;
    return mode >= DEGRADE_FACES_VIEWER ? FACING_VIEWER : FACING_FIXED;
}

/* Detail is given up at the ideal distance, but a thing vanishes only at the greatest. */
static void follow_degrade_info(struct preparation *preparation,
                                const struct dat_degrade_info *info, struct mesh_levels *levels)
{
    levels->count = MIN(info->level_count, MAX_DETAIL_LEVELS);
    for (uint32_t i = 0; i < levels->count; i++) {
        const struct dat_degrade *level = &info->levels[i];
        bool vanishes = i + 1 < info->level_count && level[1].gfxobj == 0;
        levels->levels[i] =
            (struct detail_level){.mesh = hold_mesh(preparation, level->gfxobj),
                                  .reach = vanishes ? level->max_distance : level->ideal_distance,
                                  .facing = facing_of(level->mode)};
    }
}

static bool prepare_mesh_levels(struct preparation *preparation, uint32_t id, void *asset)
{
    const struct dat_gfxobj *gfxobj = preparation_read(preparation, DAT_GFXOBJ, id);
    if (!gfxobj)
        return false;
    struct mesh_levels *levels = asset;
    const struct dat_degrade_info *info = NULL;
    if (gfxobj->degrade_info)
        info = preparation_read(preparation, DAT_DEGRADE_INFO, gfxobj->degrade_info);
    if (info)
        follow_degrade_info(preparation, info, levels);
    if (levels->count == 0)
        levels->levels[levels->count++].mesh = hold_mesh(preparation, id);
    levels->levels[levels->count - 1].reach = INFINITY;
    return true;
}

const struct mesh_levels *mesh_levels_acquire(struct assets *assets, uint32_t gfxobj)
{
    return asset_acquire(assets, ASSET_MESH_LEVELS, gfxobj, sizeof(struct mesh_levels),
                         prepare_mesh_levels);
}

static bool is_opening(const struct dat_cell_struct *shape, const struct dat_polygon *polygon)
{
    for (uint32_t i = 0; i < shape->portal_count; i++)
        if (shape->portal_keys[i] == polygon->key)
            return true;
    return polygon->stippling == DAT_NO_FRONT_UVS;
}

static struct mesh prepare_room(struct preparation *preparation, const struct interior *interior)
{
    const struct dat_cell_struct *shape = interior->shape;
    struct mesh_builder builder =
        start_with_surfaces(preparation, interior->surfaces, interior->surface_count);
    for (uint32_t i = 0; shape && i < shape->geometry.polygon_count; i++)
        if (!is_opening(shape, &shape->geometry.polygons[i]))
            add_polygon(&builder, &shape->geometry, &shape->geometry.polygons[i]);
    if (builder.overflowed)
        preparation_refuse(preparation, DAT_ENV_CELL, interior->id, TOO_MANY_VERTICES);
    return mesh_builder_finish(&builder, asset_key(ASSET_LANDBLOCK_MESHES, interior->id));
}

static bool look_alike(const struct interior *a, const struct interior *b)
{
    if (a->shape != b->shape || a->surface_count != b->surface_count)
        return false;
    for (uint32_t i = 0; i < a->surface_count; i++)
        if (a->surfaces[i] != b->surfaces[i])
            return false;
    return true;
}

static void prepare_rooms(struct preparation *preparation, struct landblock_meshes *meshes)
{
    const struct interior *interiors = meshes->landblock->interiors;
    uint32_t count = meshes->landblock->interior_count;
    uint32_t *room_of_interior = ARENA_NEW(preparation->arena, uint32_t, count);
    uint32_t *first_of_room = ARENA_NEW(&preparation->scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t room = 0;
        while (room < meshes->room_count &&
               !look_alike(&interiors[first_of_room[room]], &interiors[i]))
            room++;
        if (room == meshes->room_count)
            first_of_room[meshes->room_count++] = i;
        room_of_interior[i] = room;
    }
    struct mesh *rooms = ARENA_NEW(preparation->arena, struct mesh, meshes->room_count);
    for (uint32_t room = 0; room < meshes->room_count; room++)
        rooms[room] = prepare_room(preparation, &interiors[first_of_room[room]]);
    meshes->rooms = rooms;
    meshes->room_of_interior = room_of_interior;
}

static bool prepare_landblock_meshes(struct preparation *preparation, uint32_t id, void *asset)
{
    struct landblock_meshes *meshes = asset;
    meshes->landblock =
        preparation_hold(preparation, landblock_acquire(preparation->assets, cell_landblock(id)));
    if (!meshes->landblock)
        return false;
    if (!meshes->landblock->is_dungeon)
        meshes->ground = ground_mesh_prepare(preparation, &meshes->landblock->terrain);
    prepare_rooms(preparation, meshes);
    return true;
}

const struct landblock_meshes *landblock_meshes_acquire(struct assets *assets, uint16_t landblock)
{
    return asset_acquire(assets, ASSET_LANDBLOCK_MESHES, dat_terrain_id(landblock),
                         sizeof(struct landblock_meshes), prepare_landblock_meshes);
}
