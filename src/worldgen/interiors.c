/*
 * Environments and EnvCells from floor plans. A room's CellStruct is centred on its floor.
 * dat/geometry.c and dat/land.c draw the layouts.
 */
#include "worldgen/interiors_local.h"

#include "worldgen/encode_local.h"
#include "worldgen/exact_local.h"

#define STEP_RISE_METRES 0.25f

struct doorway {
    bool open;
    uint16_t other_room; /* or DAT_OUTDOORS */
    struct opening opening;
};

static vec3 floor_point(const struct room *room, float x, float y)
{
    return (vec3){x, y,
                  room->floor + room->rise_east * (x - room->west) / (room->east - room->west) +
                      room->rise_north * (y - room->south) / (room->north - room->south)};
}

static vec3 room_centre(const struct room *room)
{
    return floor_point(room, (room->west + room->east) / 2, (room->south + room->north) / 2);
}

void room_wall_corners(const struct room *room, enum wall wall, vec3 origin, vec3 corners[4])
{
    const float xs[] = {room->east, room->west, room->west, room->east};
    const float ys[] = {room->south, room->south, room->north, room->north};
    for (size_t i = 0; i < 2; i++) {
        size_t corner = (wall + i) % WALL_COUNT;
        corners[i] = vec3_subtract(floor_point(room, xs[corner], ys[corner]), origin);
        corners[3 - i] = vec3_add_scaled(corners[i], AXIS_Z, room->height);
    }
}

static struct doorway find_doorway(const struct plan *plan, size_t index, enum wall wall)
{
    const struct room *room = &plan->rooms[index];
    vec3 own[4], other[4];
    room_wall_corners(room, wall, (vec3){0, 0, 0}, own);
    vec3 along = vec3_normalize(vec3_subtract(own[1], own[0]));
    float width = vec3_length(vec3_subtract(own[1], own[0]));
    if (room->exit && wall == SOUTH)
        return (struct doorway){true, DAT_OUTDOORS, {0, width, 0, room->height}};

    for (size_t i = 0; i < plan->room_count && along.z == 0; i++) {
        room_wall_corners(&plan->rooms[i], wall_opposite(wall), own[0], other);
        struct opening shared = {MAX(0, vec3_dot(other[1], along)),
                                 MIN(width, vec3_dot(other[0], along)), MAX(0, other[0].z),
                                 MIN(room->height, other[3].z)};
        if (vec3_dot(other[0], vec3_cross(along, AXIS_Z)) == 0 && shared.left < shared.right &&
            shared.bottom < shared.top)
            return (struct doorway){true, (uint16_t)i, shared};
    }
    return (struct doorway){0};
}

/* Portals are numbered in the order of their walls. */
static uint16_t portals_before(const struct plan *plan, size_t room, enum wall wall)
{
    uint16_t count = 0;
    for (enum wall earlier = 0; earlier < wall; earlier++)
        count = (uint16_t)(count + find_doorway(plan, room, earlier).open);
    return count;
}

/* The openings are its first faces, so that a portal's number is also its polygon's key. */
static struct mesh room_mesh(const struct plan *plan, size_t index)
{
    const struct room *room = &plan->rooms[index];
    struct mesh mesh = {0};
    struct doorway doorways[WALL_COUNT];
    vec3 walls[WALL_COUNT][4], floor[WALL_COUNT], ceiling[WALL_COUNT];
    for (enum wall wall = 0; wall < WALL_COUNT; wall++) {
        room_wall_corners(room, wall, room_centre(room), walls[wall]);
        floor[WALL_COUNT - 1 - wall] = walls[wall][0];
        ceiling[wall] = walls[wall][3];
        doorways[wall] = find_doorway(plan, index, wall);
        if (doorways[wall].open)
            ARRAY_PUSH(NULL, &mesh.drawn,
                       face_of_opening(walls[wall], doorways[wall].opening, NO_MATERIAL));
    }
    mesh_add_wall(&mesh, floor, NULL, plan->floor);
    mesh_add_wall(&mesh, ceiling, NULL, plan->ceiling);
    for (enum wall wall = 0; wall < WALL_COUNT; wall++)
        mesh_add_wall(&mesh, walls[wall], doorways[wall].open ? &doorways[wall].opening : NULL,
                      plan->walls);
    return mesh;
}

uint32_t plan_environment_make(struct builder *builder, const struct plan *plan)
{
    const enum material materials[] = {plan->floor, plan->walls, plan->ceiling};
    struct writer *out = record_begin(builder, RECORD_ENVIRONMENT);
    writer_u32(out, (uint32_t)plan->room_count);
    for (size_t i = 0; i < plan->room_count; i++) {
        struct mesh mesh = room_mesh(plan, i);
        writer_u32(out, (uint32_t)i);
        cell_struct_write(out, &mesh, materials, COUNT_OF(materials));
        mesh_release(&mesh);
    }
    return record_end(builder);
}

static uint32_t list_portals(const struct placed_plan *interior, size_t room,
                             struct dat_cell_portal portals[WALL_COUNT])
{
    uint16_t count = 0;
    for (enum wall wall = 0; wall < WALL_COUNT; wall++) {
        struct doorway doorway = find_doorway(interior->plan, room, wall);
        if (!doorway.open)
            continue;
        struct dat_cell_portal portal = {DAT_PORTAL_EXACT_MATCH | DAT_PORTAL_SIDE, count,
                                         DAT_OUTDOORS, DAT_OUTDOORS};
        if (doorway.other_room != DAT_OUTDOORS) {
            portal.other_cell = (uint16_t)(interior->first_cell + doorway.other_room);
            portal.other_portal =
                portals_before(interior->plan, doorway.other_room, wall_opposite(wall));
        }
        portals[count++] = portal;
    }
    return count;
}

/* Each stands on the sloping floor, with its origin in the middle of its tread. */
static void add_steps(struct dat_env_cell *cell, const struct placed_plan *interior,
                      const struct room *room, uint32_t step, struct arena *arena)
{
    bool eastward = room->rise_east != 0;
    uint32_t count = (uint32_t)(fabsf(room->rise_east + room->rise_north) / STEP_RISE_METRES);
    vec3 centre = room_centre(room);
    vec3 run = eastward ? (vec3){room->east - room->west, 0, room->rise_east}
                        : (vec3){0, room->north - room->south, room->rise_north};
    struct dat_static *steps = ARENA_NEW(arena, struct dat_static, count);
    for (uint32_t i = 0; i < count; i++) {
        float share = ((float)(2 * i + 1) - (float)count) / (float)(2 * count);
        struct frame tread = {vec3_add_scaled(centre, run, share),
                              exact_heading(eastward ? 90 : 0)};
        tread.origin.z += STEP_RISE_METRES / 2;
        steps[i] = (struct dat_static){step, frame_compose(&interior->frame, &tread)};
    }
    cell->static_count = count;
    cell->statics = steps;
}

void interior_write(struct theme *theme, const struct placed_plan *interior, uint32_t step)
{
    const struct plan *plan = interior->plan;
    const enum material materials[] = {plan->floor, plan->walls, plan->ceiling};
    uint32_t surfaces[COUNT_OF(materials)];
    for (size_t i = 0; i < COUNT_OF(materials); i++)
        surfaces[i] = material_surface(theme, materials[i]);

    struct arena arena = {0};
    uint16_t *visible = ARENA_NEW(&arena, uint16_t, plan->room_count);
    for (uint32_t index = 0; index < plan->room_count; index++) {
        const struct room *room = &plan->rooms[index];
        struct dat_cell_portal portals[WALL_COUNT];
        struct dat_env_cell cell = {
            .seen_from_outside = plan->rooms[0].exit,
            .environment = interior->environment,
            .cell_struct = index,
            .frame =
                frame_compose(&interior->frame, &(struct frame){room_centre(room), QUAT_IDENTITY}),
            .surface_count = COUNT_OF(surfaces),
            .surfaces = surfaces,
            .portal_count = list_portals(interior, index, portals),
            .portals = portals,
            .visible = visible};
        for (uint32_t other = 0; other < plan->room_count; other++)
            if (other != index)
                visible[cell.visible_count++] = (uint16_t)(interior->first_cell + other);
        if (room->stairs)
            add_steps(&cell, interior, room, step, &arena);
        env_cell_encode(theme->builder, interior->first_cell + index, &cell);
    }
    arena_release(&arena);
}

struct position interior_position(const struct placed_plan *interior, float x, float y,
                                  float heading)
{
    for (uint32_t i = 0; i < interior->plan->room_count; i++) {
        const struct room *room = &interior->plan->rooms[i];
        if (x >= room->west && x < room->east && y >= room->south && y < room->north) {
            struct frame local = {floor_point(room, x, y), exact_heading(heading)};
            return (struct position){interior->first_cell + i,
                                     frame_compose(&interior->frame, &local)};
        }
    }
    return (struct position){0};
}
