/* Prepares a landblock's graph of cells, and enters each static in the cells that it reaches. */
#include "assets/collision_block.h"

#include "base/array.h"

struct builder {
    struct arena *arena;
    const struct landblock *landblock;
    struct collision_block *block;
    struct collision_cell *cells;
    ARRAY(struct overhang) shadows; /* in cells of this landblock, oldest first */
    ARRAY(struct overhang) overhangs;
};

static struct builder start_block(struct arena *arena, const struct landblock *landblock,
                                  uint32_t interior_count)
{
    struct collision_block *block = ARENA_NEW(arena, struct collision_block, 1);
    uint32_t cell_count = LAND_CELL_COUNT + interior_count;
    struct collision_cell *cells = ARENA_NEW(arena, struct collision_cell, cell_count);
    *block = (struct collision_block){.landblock = landblock,
                                      .id = landblock->id,
                                      .cell_count = cell_count,
                                      .cells = cells,
                                      .bare = block};
    for (uint32_t i = 0; i < LAND_CELL_COUNT; i++)
        cells[i].id = (uint32_t)landblock->id << 16 | (i + 1);
    return (struct builder){.arena = arena, .landblock = landblock, .block = block, .cells = cells};
}

/* ---- Cells and portals ---- */

static const struct placed_mesh *
place_walls(struct builder *builder, const struct collision_mesh *mesh, const struct frame *frame)
{
    if (!mesh->root)
        return NULL;
    struct placed_mesh placed = collision_mesh_place(mesh, frame, 1);
    return arena_copy(builder->arena, &placed, 1, sizeof placed);
}

static void add_interior(struct builder *builder, const struct interior *interior)
{
    const struct collision_room *room = interior->collision;
    struct plane *planes = ARENA_NEW(builder->arena, struct plane, room->plane_count);
    for (size_t i = 0; i < room->plane_count; i++) {
        vec3 normal = quat_rotate(interior->frame.rotation, room->planes[i].normal);
        planes[i] =
            (struct plane){normal, room->planes[i].d - vec3_dot(normal, interior->frame.origin)};
    }
    builder->cells[collision_cell_index(interior->id)] = (struct collision_cell){
        .id = interior->id,
        .restriction = interior->restriction,
        .plane_count = room->plane_count,
        .planes = planes,
        .walls = place_walls(builder, &room->walls, &interior->frame),
    };
}

static bool interior_sees(const struct interior *interior, uint16_t cell)
{
    for (size_t i = 0; i < interior->visible_count; i++) {
        if (interior->visible[i] == cell)
            return true;
    }
    return false;
}

static void join_interior(struct builder *builder, const struct interior *interior)
{
    struct collision_cell *cell = &builder->cells[collision_cell_index(interior->id)];
    struct passage *passages = ARENA_NEW(builder->arena, struct passage, interior->portal_count);
    for (size_t i = 0; i < interior->portal_count; i++) {
        const struct cell_portal *portal = &interior->portals[i];
        struct passage passage = {.plane = portal->plane};
        if (portal->other_cell != DAT_OUTDOORS) {
            if (!landblock_interior(builder->landblock, portal->other_cell) ||
                !interior_sees(interior, portal->other_cell))
                continue;
            passage.cell = collision_block_cell(builder->block, portal->other_cell);
        }
        passages[cell->passage_count++] = passage;
    }
    cell->passages = passages;
}

/* It collides by its first part alone, and only in the land cell under its origin. */
static void add_building(struct builder *builder, const struct building *building)
{
    if (!building->land_cell)
        return;
    struct collision_cell *cell = &builder->cells[collision_cell_index(building->land_cell)];
    cell->walls =
        place_walls(builder, building->model->parts[0].shape->collision, &building->frame);

    struct passage *passages = ARENA_NEW(builder->arena, struct passage, building->portal_count);
    cell->passages = passages;
    cell->passage_count = 0;
    for (size_t i = 0; i < building->portal_count; i++) {
        const struct dat_building_portal *portal = &building->portals[i];
        const struct interior *inside = landblock_interior(builder->landblock, portal->cell);
        if (!inside || portal->other_portal >= inside->portal_count)
            continue;
        const struct plane *out = &inside->portals[portal->other_portal].plane;
        passages[cell->passage_count++] =
            (struct passage){{vec3_scale(out->normal, -1), -out->d},
                             collision_block_cell(builder->block, inside->id)};
    }
}

/* ---- Statics ---- */

static void include_sphere(struct box *box, vec3 centre, float radius)
{
    vec3 reach = {radius, radius, radius};
    box_include(box, vec3_subtract(centre, reach));
    box_include(box, vec3_add(centre, reach));
}

static struct static_shadow bound_static(const struct obstacle *obstacle)
{
    struct static_shadow shadow = {BOX_EMPTY, BOX_EMPTY, obstacle};
    if (obstacle->mesh_count == 0) {
        vec3 origin = obstacle->frame.origin;
        float level = obstacle_level_reach(obstacle);
        vec3 reach = {level, level, obstacle->shape->reach * obstacle->scale};
        shadow.surface = (struct box){vec3_subtract(origin, reach), vec3_add(origin, reach)};
        shadow.volume = shadow.surface;
    }
    for (size_t i = 0; i < obstacle->mesh_count; i++) {
        const struct placed_mesh *placed = &obstacle->meshes[i];
        const struct sphere *bounds = &placed->mesh->root->bounds;
        include_sphere(&shadow.volume, placed_point_to_outer(placed, bounds->centre),
                       bounds->radius * placed->scale);
        for (int corner = 0; corner < 8; corner++)
            box_include(&shadow.surface,
                        placed_point_to_outer(placed, box_corner(&placed->mesh->bounds, corner)));
    }
    return shadow;
}

static void add_static(struct builder *builder, const struct fixture *fixture, uint32_t start)
{
    const struct model *model = fixture->model;
    const struct collision_shape *shape = model->collision;
    if (!shape->mesh_count && !model->setup->cylinder_count && !model->setup->sphere_count)
        return;

    struct obstacle *obstacle = ARENA_NEW(builder->arena, struct obstacle, 1);
    *obstacle = (struct obstacle){.shape = shape, .frame = fixture->frame, .scale = fixture->scale};
    if (shape->mesh_count)
        obstacle_pose(obstacle, NULL, 0,
                      ARENA_NEW(builder->arena, struct placed_mesh, shape->mesh_count));

    struct cell_list list;
    cell_list_of_obstacle(&list, builder->block, start, obstacle, true, NULL, 0);
    struct static_shadow shadow = bound_static(obstacle);
    for (size_t i = 0; i < list.count; i++) {
        struct overhang entry = {list.ids[i], builder->block->id, shadow};
        if (cell_landblock(entry.cell) == builder->block->id)
            ARRAY_PUSH(NULL, &builder->shadows, entry);
        else
            ARRAY_PUSH(NULL, &builder->overhangs, entry);
    }
}

static void add_outdoor_statics(struct builder *builder, const struct fixture *fixtures,
                                size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = landblock_cell_under(builder->landblock, &fixtures[i].frame);
        if (cell)
            add_static(builder, &fixtures[i], cell);
    }
}

/* Gives each cell a run of one array, with the newest static first. */
static void deal_shadows(struct builder *builder)
{
    for (size_t i = 0; i < builder->shadows.count; i++)
        builder->cells[collision_cell_index(builder->shadows.items[i].cell)].static_count++;

    struct static_shadow *all =
        ARENA_NEW(builder->arena, struct static_shadow, builder->shadows.count);
    size_t end = 0;
    for (size_t i = 0; i < builder->block->cell_count; i++) {
        end += builder->cells[i].static_count;
        builder->cells[i].statics = all + end;
    }
    for (size_t i = 0; i < builder->shadows.count; i++) {
        const struct overhang *entry = &builder->shadows.items[i];
        struct collision_cell *cell = &builder->cells[collision_cell_index(entry->cell)];
        cell->statics--;
        all[cell->statics - all] = entry->shadow;
    }

    builder->block->overhang_count = (uint32_t)builder->overhangs.count;
    if (builder->overhangs.count)
        builder->block->overhangs = arena_copy(builder->arena, builder->overhangs.items,
                                               builder->overhangs.count, sizeof(struct overhang));
}

const struct collision_block *collision_block_prepare(struct arena *arena,
                                                      const struct landblock *landblock)
{
    struct builder builder = start_block(arena, landblock, landblock->interior_count);
    builder.block->bare = start_block(arena, landblock, 0).block;

    for (size_t i = 0; i < LAND_CELL_COUNT; i++)
        builder.cells[i].restriction = landblock->restrictions[i];
    const struct interior *interiors = landblock->interiors;
    for (size_t i = 0; i < landblock->interior_count; i++) {
        if (interiors[i].collision)
            add_interior(&builder, &interiors[i]);
    }
    for (size_t i = 0; i < landblock->interior_count; i++) {
        if (interiors[i].collision)
            join_interior(&builder, &interiors[i]);
    }
    for (size_t i = 0; i < landblock->building_count; i++)
        add_building(&builder, &landblock->buildings[i]);

    add_outdoor_statics(&builder, landblock->statics, landblock->static_count);
    add_outdoor_statics(&builder, landblock->scenery, landblock->scenery_count);
    for (size_t i = 0; i < landblock->interior_count; i++) {
        for (size_t j = 0; interiors[i].collision && j < interiors[i].static_count; j++)
            add_static(&builder, &interiors[i].statics[j], interiors[i].id);
    }
    deal_shadows(&builder);
    ARRAY_RELEASE(&builder.shadows);
    ARRAY_RELEASE(&builder.overhangs);
    return builder.block;
}
