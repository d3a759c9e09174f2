/* The layout of the proving ground: its terrain, statics, house and dungeon. */
#include "dat/land.h"
#include "game/position.h"
#include "support/proving_records.h"

enum {
    REGION = 0x13000000,
    ENVIRONMENT = 0x0D000001,
    WATER_TYPE = 16,
};

enum solid {
    LONG_WALL = 0x01000010,
    CRATE,
    KERB,
    RAMP,
    STEEP_RAMP,
    PLATFORM,
    SHELL,
    SILL,
    STAIR,
    LANDING,
};

#define SIZED(w, d, h) .width = (w), .depth = (d), .height = (h)

/* In the order of enum solid. */
static const struct hull solids[] = {
    {SIZED(60, 0.5f, 3)},
    {SIZED(2, 2, 1.2f)},
    {SIZED(6, 6, 0.25f), .pointed_top = true},
    {SIZED(4, 10, 0.01f), .top_rise = 2.49f},
    {SIZED(4, 2, 0.01f), .top_rise = 3},
    {SIZED(4, 4, 2.5f)},
    {SIZED(11, 11, 5), .gaps = {[SOUTH] = DOORWAY}},
    {SIZED(2, 2, 0.25f)},
    {SIZED(3, 0.4f, 1.5f)},
    {SIZED(3, 3, 1.5f)},
};

/* clang-format off */
#define PLACED(model, x, y, z) {model, {{x, y, z}, {1, 0, 0, 0}}}
/* clang-format on */

static const struct dat_static field_statics[] = {
    PLACED(LONG_WALL, 48, 90, FIELD_Z),
    {CRATE, {{60, 60, FIELD_Z}, {0.9659258f, 0, 0, -0.2588190f}}},
    PLACED(KERB, 70, 30, FIELD_Z),
    PLACED(RAMP, 84, 30, FIELD_Z),
    PLACED(PLATFORM, 84, 37, FIELD_Z),
    PLACED(STEEP_RAMP, 84, 60, FIELD_Z),
    PLACED(POST, 10, 60, FIELD_Z),
    PLACED(STUMP, 14, 60, FIELD_Z),
    PLACED(BOULDER, 18, 60, FIELD_Z),
    PLACED(PEBBLE, 23, 60, FIELD_Z),
    PLACED(POST, 60, 0.1f, FIELD_Z),
};

static const struct dat_static sill[] = {PLACED(SILL, 20, 36.2f, 0)};

static const struct dat_static stairs[] = {
    PLACED(STAIR, 16.5f, 48.2f, -1.25f), PLACED(STAIR, 16.5f, 48.6f, -1),
    PLACED(STAIR, 16.5f, 49.0f, -0.75f), PLACED(STAIR, 16.5f, 49.4f, -0.5f),
    PLACED(STAIR, 16.5f, 49.8f, -0.25f), PLACED(LANDING, 16.5f, 51.5f, 0),
};

struct room {
    uint32_t id;
    vec3 origin;
    struct hull hull;
    uint32_t beyond[WALL_COUNT]; /* the cell behind each gap */
    bool turned_east;
    const struct dat_static *statics;
    uint32_t static_count;
};

#define CHAMBER(...)        .hull = {SIZED(10, 10, 4), .gaps = {__VA_ARGS__}}
#define CORRIDOR(rise, ...) .hull = {SIZED(2, 10, 3), rise, rise, .gaps = {__VA_ARGS__}}
#define HOLDING(list)       .statics = (list), .static_count = COUNT_OF(list)

static const struct room rooms[] = {
    {HOUSE_DOORWAY,
     {36, 30.75f, FIELD_Z},
     .hull = {SIZED(2, 0.5f, 3), .gaps = {OPEN, OPEN}},
     .beyond = {DAT_OUTDOORS, HOUSE_ROOM}},
    {HOUSE_ROOM,
     {36, 36, FIELD_Z},
     CHAMBER(DOORWAY, DOORWAY),
     .beyond = {HOUSE_DOORWAY, CELLAR_RAMP}},
    {CELLAR_RAMP, {36, 46, FIELD_Z}, CORRIDOR(-5, OPEN, OPEN), .beyond = {HOUSE_ROOM, CELLAR}},
    {CELLAR, {36, 56, FIELD_Z - 5}, CHAMBER(DOORWAY), .beyond = {CELLAR_RAMP}},

    {HALL,
     {20, 20, 0},
     CHAMBER([NORTH] = DOORWAY, [EAST] = DOORWAY),
     .beyond = {[NORTH] = FIRST_CORRIDOR, [EAST] = SPUR}},
    {FIRST_CORRIDOR, {20, 30, 0}, CORRIDOR(0, OPEN, OPEN), .beyond = {HALL, SECOND_CORRIDOR}},
    {SECOND_CORRIDOR,
     {20, 40, 0},
     CORRIDOR(0, OPEN, OPEN),
     .beyond = {FIRST_CORRIDOR, STAIR_ROOM},
     HOLDING(sill)},
    {STAIR_ROOM,
     {20, 50, 0},
     CHAMBER(DOORWAY, DOORWAY),
     .beyond = {SECOND_CORRIDOR, RAMP_CORRIDOR},
     HOLDING(stairs)},
    {RAMP_CORRIDOR, {20, 60, 0}, CORRIDOR(3, OPEN, OPEN), .beyond = {STAIR_ROOM, TOP_ROOM}},
    {TOP_ROOM, {20, 70, 3}, CHAMBER(DOORWAY), .beyond = {RAMP_CORRIDOR}},
    {SPUR, {30, 20, 0}, CORRIDOR(0, OPEN), .beyond = {HALL}, .turned_east = true},
};

static uint32_t room_count(uint16_t landblock)
{
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(rooms); i++)
        count += cell_landblock(rooms[i].id) == landblock;
    return count;
}

static void write_statics(struct writer *out, const struct dat_static *statics, uint32_t count)
{
    writer_u32(out, count);
    for (size_t i = 0; i < count; i++) {
        writer_u32(out, statics[i].model);
        proving_frame(out, statics[i].frame.origin, statics[i].frame.rotation);
    }
}

/* Every room sees the rest of its landblock. No one reads which portal of the other cell it is. */
static void write_cell(struct proving_files *files, const struct room *room)
{
    uint32_t count = room_count(cell_landblock(room->id));
    uint32_t portal_count = 0;
    for (size_t wall = 0; wall < WALL_COUNT; wall++)
        portal_count += room->beyond[wall] != 0;

    struct writer *out = proving_begin(files, room->id);
    WORDS(out,
          (cell_landblock(room->id) == FIELD) | (room->statics ? 2 : 0) |
              (room->id == SPUR ? 8 : 0),
          room->id, (count - 1) << 16 | portal_count << 8,
          (uint32_t)(room - rooms) << 16 | (ENVIRONMENT & 0xFFFF));
    proving_frame(out, room->origin,
                  room->turned_east ? (quat){0.70710678f, 0, 0, -0.70710678f} : QUAT_IDENTITY);
    for (uint32_t wall = 0; wall < WALL_COUNT; wall++) {
        if (room->beyond[wall])
            WORDS(out, wall << 16 | DAT_PORTAL_SIDE, room->beyond[wall] & 0xFFFF);
    }
    for (uint32_t cell = FIRST_INTERIOR_CELL; cell < FIRST_INTERIOR_CELL + count; cell++) {
        if (cell != (room->id & 0xFFFF))
            writer_u16(out, (uint16_t)cell);
    }
    if (room->statics)
        write_statics(out, room->statics, room->static_count);
    if (room->id == SPUR)
        writer_u32(out, SPUR_GUARD);
    proving_end(files, &files->cell);
}

static void write_rooms(struct proving_files *files)
{
    struct writer *out = proving_begin(files, ENVIRONMENT);
    writer_u32(out, COUNT_OF(rooms));
    for (uint32_t i = 0; i < COUNT_OF(rooms); i++) {
        writer_u32(out, i);
        proving_room(out, &rooms[i].hull);
    }
    proving_end(files, &files->portal);
    for (size_t i = 0; i < COUNT_OF(rooms); i++)
        write_cell(files, &rooms[i]);
}

static void write_infos(struct proving_files *files)
{
    struct writer *out = proving_begin(files, dat_landblock_info_id(FIELD));
    writer_u32(out, room_count(FIELD));
    write_statics(out, field_statics, COUNT_OF(field_statics));
    WORDS(out, 1, SHELL);
    proving_frame(out, (vec3){36, 36, FIELD_Z}, QUAT_IDENTITY);
    WORDS(out, 0, 1, (HOUSE_DOORWAY & 0xFFFF) << 16, 0);
    proving_end(files, &files->cell);

    WORDS(proving_begin(files, dat_landblock_info_id(DUNGEON)), room_count(DUNGEON), 0, 0);
    proving_end(files, &files->cell);
}

/* In steps of 2 m, at a vertex that is counted from the field's corner. */
static uint8_t height_index(int x, int y)
{
    if (x == 7 && y == 1)
        return 32;
    return (uint8_t)(10 + (x > 4 ? (x * x * 7 + (y + 8) * (y + x + 11) * 3) % 5 : 0));
}

static void write_terrain(struct proving_files *files, uint16_t landblock)
{
    int west = (landblock_x(landblock) - landblock_x(FIELD)) * LANDBLOCK_CELLS;
    int south = (landblock_y(landblock) - landblock_y(FIELD)) * LANDBLOCK_CELLS;
    struct writer *out = proving_begin(files, dat_terrain_id(landblock));
    writer_u32(out, room_count(landblock) > 0);
    for (int i = 0; i < DAT_TERRAIN_SIDE * DAT_TERRAIN_SIDE; i++) {
        int y = i % DAT_TERRAIN_SIDE;
        bool pond = landblock == FIELD && i / DAT_TERRAIN_SIDE <= 1 && (y == 6 || y == 7);
        writer_u16(out, pond || landblock == SEA ? WATER_TYPE << 2 : 0);
    }
    for (int i = 0; i < DAT_TERRAIN_SIDE * DAT_TERRAIN_SIDE; i++) {
        writer_u8(out, landblock == DUNGEON ? 0
                                            : height_index(west + i / DAT_TERRAIN_SIDE,
                                                           south + i % DAT_TERRAIN_SIDE));
    }
    writer_align(out);
    proving_end(files, &files->cell);
}

/* A table of heights, and terrain types on which nothing grows. */
static void write_region(struct proving_files *files)
{
    struct writer *out = proving_begin(files, REGION);
    WORDS(out, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    for (int i = 0; i < DAT_HEIGHT_COUNT; i++)
        writer_f32(out, 2 * (float)i);
    WORDS(out, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    WORDS(out, 2, 1, 0, 0, WATER_TYPE + 1);
    for (int type = 0; type <= WATER_TYPE; type++)
        WORDS(out, 0, 0, 1, 0);
    WORDS(out, 0, 0, 0, 0, 0, 0);
    proving_end(files, &files->portal);
}

void proving_ground_write(struct writer images[PROVING_FILES])
{
    static const struct container_format formats[PROVING_FILES] = {
        {.block_size = 1024, .data_set = 1, .expected_bytes = 1 << 17},
        {.block_size = 256, .data_set = 2, .expected_bytes = 1 << 15},
        {.block_size = 1024, .data_set = 3, .expected_bytes = 1 << 13},
    };
    struct proving_files files = {.record = writer_growing(NULL)};
    struct container language;
    container_init(&files.portal, &formats[0], DAT_GENERATED_MARK);
    container_init(&files.cell, &formats[1], DAT_GENERATED_MARK);
    container_init(&language, &formats[2], DAT_GENERATED_MARK);

    write_region(&files);
    proving_models(&files);
    for (uint32_t i = 0; i < COUNT_OF(solids); i++)
        proving_solid(&files, LONG_WALL + i, &solids[i]);
    write_rooms(&files);
    write_infos(&files);
    write_terrain(&files, DUNGEON);
    for (int dx = -1; dx <= 1; dx++) {
        for (int dy = -1; dy <= 1; dy++)
            write_terrain(&files, (uint16_t)(FIELD + dx * 256 + dy));
    }

    images[0] = container_finish(&files.portal, 1);
    images[1] = container_finish(&files.cell, 1);
    images[2] = container_finish(&language, 1);
    writer_release(&files.record);
}
