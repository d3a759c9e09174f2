/* Interior cells: a CellStruct that many share, put in its place and joined to its neighbours. */
#include "assets/bounds.h"
#include "assets/collision.h"
#include "assets/landblock_local.h"

struct room {
    const struct dat_cell_struct *shape;
    const struct collision_room *collision;
    struct box bounds;
};

struct environment {
    uint32_t room_count;
    const struct room *rooms;
};

static bool prepare_environment(struct preparation *preparation, uint32_t id, void *asset)
{
    const struct dat_environment *record = preparation_keep(preparation, DAT_ENVIRONMENT, id);
    if (!record)
        return false;
    struct room *rooms = ARENA_NEW(preparation->arena, struct room, record->cell_count);
    for (uint32_t i = 0; i < record->cell_count; i++) {
        const struct dat_geometry *geometry = &record->cells[i].geometry;
        rooms[i].shape = &record->cells[i];
        rooms[i].collision = collision_room_prepare(preparation->arena, rooms[i].shape);
        rooms[i].bounds = bounds_of_geometry(geometry);
    }
    *(struct environment *)asset = (struct environment){record->cell_count, rooms};
    return true;
}

static const struct room *hold_room(struct preparation *preparation, uint32_t id,
                                    const struct dat_env_cell *cell)
{
    const struct environment *environment = preparation_hold(
        preparation, asset_acquire(preparation->assets, ASSET_ENVIRONMENT, cell->environment,
                                   sizeof *environment, prepare_environment));
    if (!environment)
        return NULL;
    for (uint32_t i = 0; i < environment->room_count; i++)
        if (environment->rooms[i].shape->key == cell->cell_struct)
            return &environment->rooms[i];
    preparation_refuse(preparation, DAT_ENV_CELL, id, "its Environment lacks its CellStruct");
    return NULL;
}

static const struct dat_polygon *find_polygon(const struct dat_geometry *geometry, uint16_t key)
{
    for (uint32_t i = 0; i < geometry->polygon_count; i++)
        if (geometry->polygons[i].key == key)
            return &geometry->polygons[i];
    return NULL;
}

static bool place_portal(const struct dat_geometry *geometry, const struct frame *frame,
                         const struct dat_cell_portal *record, struct cell_portal *portal)
{
    const struct dat_polygon *polygon = find_polygon(geometry, record->polygon_key);
    if (!polygon || polygon->corner_count < 3)
        return false;
    vec3 corners[UINT8_MAX];
    for (uint32_t i = 0; i < polygon->corner_count; i++)
        corners[i] = frame_to_outer(frame, geometry->vertices[polygon->corners[i]].position);
    struct plane plane; /* all zero without an area, which lets anything through */
    plane_fit(corners, polygon->corner_count, &plane);
    if (record->flags & DAT_PORTAL_SIDE)
        plane = (struct plane){vec3_scale(plane.normal, -1), -plane.d};
    *portal = (struct cell_portal){record->other_cell, record->other_portal, plane};
    return true;
}

void interior_prepare(struct preparation *preparation, struct landblock *landblock, uint32_t id,
                      struct interior *interior)
{
    struct arena *arena = preparation->arena;
    *interior = (struct interior){.id = id, .frame = FRAME_IDENTITY};
    const struct dat_env_cell *cell = preparation_read(preparation, DAT_ENV_CELL, id);
    const struct room *room = cell ? hold_room(preparation, id, cell) : NULL;
    if (!room)
        return;

    struct cell_portal *portals = ARENA_NEW(arena, struct cell_portal, cell->portal_count);
    for (uint32_t i = 0; i < cell->portal_count; i++) {
        if (!place_portal(&room->shape->geometry, &cell->frame, &cell->portals[i], &portals[i])) {
            preparation_refuse(preparation, DAT_ENV_CELL, id, "one of its portals has no polygon");
            return;
        }
    }
    *interior = (struct interior){
        .id = id,
        .frame = cell->frame,
        .seen_from_outside = cell->seen_from_outside,
        .restriction = cell->restriction,
        .collision = room->collision,
        .shape = room->shape,
        .bounds = BOX_EMPTY,
        .portal_count = cell->portal_count,
        .visible_count = cell->visible_count,
        .static_count = cell->static_count,
        .surface_count = cell->surface_count,
        .portals = portals,
        .visible = arena_copy(arena, cell->visible, cell->visible_count, sizeof *cell->visible),
        .surfaces = arena_copy(arena, cell->surfaces, cell->surface_count, sizeof *cell->surfaces)};
    interior->statics =
        fixtures_prepare(preparation, landblock, cell->statics, &interior->static_count);
    bounds_include_placed(&interior->bounds, &room->bounds, (vec3){1, 1, 1}, &cell->frame);
}

bool interior_lists(const struct interior *room, uint32_t cell)
{
    for (uint32_t i = 0; i < room->visible_count; i++)
        if (room->visible[i] == (uint16_t)cell)
            return true;
    return (uint16_t)room->id == (uint16_t)cell;
}

bool interior_sees_well(const struct landblock *landblock, const struct interior *room,
                        uint32_t cell)
{
    const struct interior *other = landblock_interior(landblock, cell);
    if (!other || !interior_lists(room, cell) || !interior_lists(other, room->id))
        return false;
    for (uint32_t i = 0; i < other->portal_count; i++) {
        uint16_t next = other->portals[i].other_cell;
        if (next == DAT_OUTDOORS ? !room->seen_from_outside : !interior_lists(room, next))
            return false;
    }
    return true;
}
