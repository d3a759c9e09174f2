/*
 * A landblock's EnvCells. A tile takes the number that the database gives to what stands in it.
 * Numbers that are left over become sealed cells far below, which only redirect: placing an object
 * looks through the cells that the named one sees, and then outdoors if it is seen from there.
 *
 * ACE gives every cell a copy of its shape, at about 700 bytes a polygon, and never frees it. So
 * the shapes are as plain as can be.
 */
#include "worldgen/derived/derivation_local.h"
#include "worldgen/derived/tiles_local.h"
#include "worldgen/encode_local.h"

/* A cell reaches below its floor, and stops short of the portals that are sunk into the next. */
#define CELL_BOTTOM_METRES  (-TILE_DEPTH_METRES - 0.2f)
#define CELL_TOP_METRES     5.7f
#define SEALED_DEPTH_METRES 1000.0f

enum {
    LEVEL_SHAPES = 1 << WALL_COUNT, /* by which walls are open; then a ramp up to each wall */
    SEALED_SHAPE = LEVEL_SHAPES + WALL_COUNT,
    SHAPE_COUNT,
    SIGHT_TILES = 5,                              /* walked from the viewer's */
    MOST_VISIBLE = 1 + 4 * (1 + 3 + 9 + 27 + 81), /* if each had three more beyond it */
    MOST_CELLS = 0xFFFE - FIRST_INTERIOR_CELL,
};

static const enum material materials[] = {PAVING, STONE, ROCK}; /* floor, walls, ceiling */

static bool is_open(uint32_t shape, enum wall wall)
{
    return shape < LEVEL_SHAPES ? shape >> wall & 1 : (shape - LEVEL_SHAPES) % 2 == wall % 2;
}

static struct room room_of(uint32_t shape, float floor, float ceiling)
{
    const float half = TILE_METRES / 2;
    struct room room = {-half, -half, half, half, floor, .height = ceiling - floor};
    if (shape < LEVEL_SHAPES)
        return room;
    enum wall top = shape - LEVEL_SHAPES;
    float rise = top == NORTH || top == EAST ? LEVEL_METRES : -LEVEL_METRES;
    room.floor -= MIN(rise, 0);
    *(top % 2 ? &room.rise_east : &room.rise_north) = rise;
    return room;
}

static struct face floor_of(const struct room *room, bool is_ceiling)
{
    vec3 corners[WALL_COUNT], wall_corners[4];
    for (enum wall wall = 0; wall < WALL_COUNT; wall++) {
        room_wall_corners(room, wall, (vec3){0, 0, 0}, wall_corners);
        corners[is_ceiling ? wall : WALL_COUNT - 1 - wall] = wall_corners[is_ceiling ? 3 : 0];
    }
    return face_of(corners, WALL_COUNT, materials[is_ceiling ? 2 : 0]);
}

/*
 * The openings are its first faces. A level ceiling is not solid, so that any giant fits below it.
 * A ramp's is, or a level shot would leave the world through it.
 */
static struct mesh tile_mesh(uint32_t shape)
{
    struct mesh mesh = {0};
    struct room cell = room_of(shape, CELL_BOTTOM_METRES, CELL_TOP_METRES);
    vec3 walls[WALL_COUNT][4];
    for (enum wall wall = 0; wall < WALL_COUNT; wall++) {
        room_wall_corners(&cell, wall, (vec3){0, 0, 0}, walls[wall]);
        struct face opening = face_of(walls[wall], 4, NO_MATERIAL);
        if (is_open(shape, wall)) {
            ARRAY_PUSH(NULL, &mesh.drawn, opening);
            mesh_add_boundary(&mesh, &opening);
        }
    }
    struct room walked = room_of(shape, 0, CELL_TOP_METRES);
    struct face bottom = floor_of(&cell, false), ceiling = floor_of(&cell, true);
    mesh_add_boundary(&mesh, &bottom);
    (shape < LEVEL_SHAPES ? mesh_add_boundary : mesh_add_barrier)(&mesh, &ceiling);
    ARRAY_PUSH(NULL, &mesh.drawn, ceiling);
    mesh_add_wall(&mesh, floor_of(&walked, false).corners, NULL, materials[0]);
    mesh.sides[mesh.side_count - 1].inner = true;
    for (enum wall wall = 0; wall < WALL_COUNT; wall++)
        if (!is_open(shape, wall))
            mesh_add_wall(&mesh, walls[wall], NULL, materials[1]);
    return mesh;
}

/* Only a plane, which everything in the world is on the wrong side of. */
static struct mesh sealed_mesh(void)
{
    struct mesh mesh = {0};
    struct room room = room_of(0, 0, CELL_TOP_METRES);
    struct face ceiling = floor_of(&room, true);
    mesh_add_boundary(&mesh, &ceiling);
    return mesh;
}

void tile_environment_write(struct derivation *derivation)
{
    struct writer *out = record_begin(&derivation->builder, RECORD_ENVIRONMENT);
    writer_u32(out, SHAPE_COUNT);
    for (uint32_t shape = 0; shape < SHAPE_COUNT; shape++) {
        struct mesh mesh = shape == SEALED_SHAPE ? sealed_mesh() : tile_mesh(shape);
        writer_u32(out, shape);
        cell_struct_write(out, &mesh, materials, COUNT_OF(materials));
        mesh_release(&mesh);
    }
    derivation->tile_environment = record_end(&derivation->builder);
}

/* What a cell number stands for. */
struct numbered_cell {
    int tile;                     /* that it is or redirects to */
    const struct anchor *anchors; /* those that name it */
    size_t anchor_count;
    bool is_tile;   /* and not a sealed cell */
    bool is_on_top; /* something in it stands on the terrain */
};

struct numbering {
    struct floor_plan plan;
    ARRAY(struct numbered_cell) cells; /* from FIRST_INTERIOR_CELL */
    uint16_t *numbers;                 /* by tile */
    size_t *last_seen_by;              /* likewise */
};

static struct numbered_cell *cell_numbered(struct numbering *numbering, size_t index)
{
    while (numbering->cells.count <= index)
        ARRAY_PUSH(NULL, &numbering->cells, (struct numbered_cell){.tile = NO_TILE});
    return &numbering->cells.items[index];
}

static void give_number(struct numbering *numbering, int tile, size_t index)
{
    struct numbered_cell *cell = cell_numbered(numbering, index);
    cell->tile = tile;
    cell->is_tile = true;
    numbering->numbers[tile] = (uint16_t)(FIRST_INTERIOR_CELL + index);
}

static void number_cells(struct numbering *numbering, const struct district *district)
{
    for (size_t i = 0; i < district->anchor_count; i++) {
        const struct anchor *anchor = &district->anchors[i];
        if (!cell_is_interior(anchor->cell))
            continue;
        struct numbered_cell *cell =
            cell_numbered(numbering, (anchor->cell & 0xFFFF) - FIRST_INTERIOR_CELL);
        if (cell->anchor_count++ == 0)
            cell->anchors = anchor;
        cell->is_on_top |= !anchor->is_enclosed;
        if (anchor->is_enclosed && cell->tile == NO_TILE)
            cell->tile = floor_plan_tile_at(&numbering->plan, anchor->point);
    }
    for (size_t index = 0; index < numbering->cells.count; index++) {
        const struct numbered_cell *cell = &numbering->cells.items[index];
        if (cell->tile != NO_TILE && !cell->is_on_top && !numbering->numbers[cell->tile])
            give_number(numbering, cell->tile, index);
    }
    size_t index = 0;
    for (int tile = 0; tile < (int)numbering->plan.tiles.count; tile++) {
        if (numbering->numbers[tile])
            continue;
        while (cell_numbered(numbering, index)->anchor_count)
            index++;
        give_number(numbering, tile, index++);
    }
}

/* The tiles within SIGHT_TILES steps of one, itself first. `viewer` is new for each call. */
static uint32_t list_in_sight(struct numbering *numbering, int tile, size_t viewer,
                              uint16_t numbers[MOST_VISIBLE])
{
    int found[MOST_VISIBLE] = {tile};
    uint32_t count = 1, next = 0;
    numbering->last_seen_by[tile] = viewer;
    for (int steps = 0; steps < SIGHT_TILES; steps++) {
        for (uint32_t end = count; next < end; next++) {
            for (enum wall wall = 0; wall < WALL_COUNT; wall++) {
                int neighbour = numbering->plan.tiles.items[found[next]].neighbours[wall];
                if (neighbour != NO_TILE && numbering->last_seen_by[neighbour] != viewer) {
                    numbering->last_seen_by[neighbour] = viewer;
                    found[count++] = neighbour;
                }
            }
        }
    }
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = numbering->numbers[found[i]];
    return count;
}

/* The database may give one number to points that lie far apart, and each must be found from it. */
static uint32_t add_strays(struct numbering *numbering, const struct numbered_cell *cell,
                           size_t viewer, uint16_t numbers[MOST_VISIBLE], uint32_t count)
{
    for (size_t i = 0; i < cell->anchor_count && count < MOST_VISIBLE; i++) {
        if (!cell->anchors[i].is_enclosed)
            continue;
        int tile = floor_plan_tile_at(&numbering->plan, cell->anchors[i].point);
        if (numbering->last_seen_by[tile] != viewer)
            numbers[count++] = numbering->numbers[tile];
        numbering->last_seen_by[tile] = viewer;
    }
    return count;
}

static uint16_t openings_before(const struct tile *tile, enum wall wall)
{
    uint16_t count = 0;
    for (enum wall earlier = 0; earlier < wall; earlier++)
        count = (uint16_t)(count + (tile->neighbours[earlier] != NO_TILE));
    return count;
}

static void shape_as_tile(struct dat_env_cell *cell, const struct numbering *numbering,
                          const struct tile *tile, struct dat_cell_portal portals[WALL_COUNT])
{
    cell->frame.origin =
        (vec3){(float)tile->slot.x * TILE_METRES, (float)tile->slot.y * TILE_METRES,
               (float)tile->slot.level * LEVEL_METRES};
    cell->portals = portals;
    cell->cell_struct = 0;
    for (enum wall wall = 0; wall < WALL_COUNT; wall++) {
        int other = tile->neighbours[wall];
        if (other == NO_TILE)
            continue;
        cell->cell_struct |= 1U << wall;
        portals[cell->portal_count++] = (struct dat_cell_portal){
            DAT_PORTAL_EXACT_MATCH | DAT_PORTAL_SIDE, openings_before(tile, wall),
            numbering->numbers[other],
            openings_before(&numbering->plan.tiles.items[other], wall_opposite(wall))};
    }
    if (tile->rises_to != WALL_COUNT)
        cell->cell_struct = LEVEL_SHAPES + tile->rises_to;
}

static void write_cells(struct derivation *derivation, struct numbering *numbering,
                        uint16_t landblock)
{
    uint32_t surfaces[COUNT_OF(materials)];
    for (size_t i = 0; i < COUNT_OF(materials); i++)
        surfaces[i] = material_surface(theme_for(derivation, landblock), materials[i]);

    for (uint32_t index = 0; index < numbering->cells.count; index++) {
        const struct numbered_cell *numbered = &numbering->cells.items[index];
        struct dat_cell_portal portals[WALL_COUNT];
        uint16_t visible[MOST_VISIBLE];
        struct dat_env_cell cell = {.seen_from_outside = numbered->is_on_top,
                                    .environment = derivation->tile_environment,
                                    .cell_struct = SEALED_SHAPE,
                                    .frame = {{0, 0, -SEALED_DEPTH_METRES}, QUAT_IDENTITY},
                                    .surface_count = COUNT_OF(surfaces),
                                    .surfaces = surfaces,
                                    .visible = visible};
        if (numbered->tile != NO_TILE)
            cell.visible_count = list_in_sight(numbering, numbered->tile, index + 1, visible);
        cell.visible_count =
            add_strays(numbering, numbered, index + 1, visible, cell.visible_count);
        if (numbered->is_tile) {
            shape_as_tile(&cell, numbering, &numbering->plan.tiles.items[numbered->tile], portals);
            cell.visible++;
            cell.visible_count--;
        }
        env_cell_encode(&derivation->builder,
                        (uint32_t)landblock << 16 | (FIRST_INTERIOR_CELL + index), &cell);
    }
}

bool cells_write(struct derivation *derivation, const struct district *district, uint32_t *count,
                 struct error *error)
{
    struct numbering numbering = {0};
    floor_plan_init(&numbering.plan, district);
    numbering.numbers = heap_allocate(NULL, numbering.plan.tiles.count + 1, sizeof(uint16_t));
    numbering.last_seen_by = heap_allocate(NULL, numbering.plan.tiles.count + 1, sizeof(size_t));
    number_cells(&numbering, district);
    *count = (uint32_t)numbering.cells.count;
    if (*count <= MOST_CELLS)
        write_cells(derivation, &numbering, district->landblock);

    floor_plan_release(&numbering.plan);
    ARRAY_RELEASE(&numbering.cells);
    heap_free(numbering.numbers);
    heap_free(numbering.last_seen_by);
    return *count <= MOST_CELLS ||
           error_input(error, "landblock %04X would need %u cells, and has room for %d",
                       district->landblock, *count, MOST_CELLS);
}
