/* The cell file: the terrain, a hall over whatever was indoors in a town, and the dungeons. */
#include "assets/terrain.h"
#include "worldgen/derived/derivation_local.h"
#include "worldgen/derived/relief_local.h"
#include "worldgen/encode_local.h"

enum {
    CLIMATE_VERTICES = 20 * LANDBLOCK_CELLS, /* the side of a square with one kind of ground */
    SNOW_INDEX = 130,
    SMALLEST_HALL_CENTIMETRES = 700,
    HALL_STEP_CENTIMETRES = 400,
    MOST_CELLS_IN_ALL = 4000000, /* a gigabyte of records */
};

/* Trees are solid, so none grows where it could reach an anchor. */
static bool has_room_for_trees(const struct relief *relief, int x, int y)
{
    for (int near_x = MAX(x - 1, 0); near_x <= MIN(x + 1, MAP_VERTICES - 1); near_x++)
        for (int near_y = MAX(y - 1, 0); near_y <= MIN(y + 1, MAP_VERTICES - 1); near_y++)
            if (relief->kinds[near_x][near_y] != VERTEX_WILD)
                return false;
    return true;
}

/* The land borrows the ground and the trees of the generated world's outdoor places. */
static uint16_t word_at(const struct relief *relief, int x, int y)
{
    if (relief->kinds[x][y] == VERTEX_SEA)
        return terrain_word(TERRAIN_WATER, SCENERY_NONE);
    if (relief->kinds[x][y] == VERTEX_BEDROCK)
        return terrain_word(TERRAIN_ROCK, SCENERY_NONE);
    if (relief->indices[x][y] > SNOW_INDEX)
        return terrain_word(TERRAIN_SNOW, SCENERY_NONE);
    struct random random = random_for((uint32_t)(x / CLIMATE_VERTICES << 8 | y / CLIMATE_VERTICES));
    int place = (int)random_below(&random, TOUR_LENGTH);
    place = place_of(place)->tree ? place : TOWN;
    bool wooded = terrain_is_wooded(x, y) && has_room_for_trees(relief, x, y);
    return terrain_word(TERRAIN_FIRST_GROUND + place,
                        wooded ? SCENERY_FIRST_PLACE + place : SCENERY_NONE);
}

static void write_terrain(struct builder *builder, const struct relief *relief, uint16_t landblock,
                          bool has_info)
{
    struct dat_terrain terrain = relief_landblock(relief, landblock);
    terrain.has_info = has_info;
    for (int x = 0; x < DAT_TERRAIN_SIDE; x++)
        for (int y = 0; y < DAT_TERRAIN_SIDE; y++)
            terrain.words[x][y] = word_at(relief, landblock_x(landblock) * LANDBLOCK_CELLS + x,
                                          landblock_y(landblock) * LANDBLOCK_CELLS + y);
    terrain_encode(builder, landblock, &terrain);
}

/* A roof on posts. It is only drawn, since a wall might stand where the game has a door. */
static uint32_t hall_of(struct derivation *derivation, uint16_t landblock, int size)
{
    struct theme *theme = theme_for(derivation, landblock);
    uint32_t *hall = &derivation->halls[theme - derivation->themes][size];
    if (*hall)
        return *hall;
    int side = SMALLEST_HALL_CENTIMETRES + size * HALL_STEP_CENTIMETRES, posts = 2 + size;
    struct mesh mesh = {0};
    mesh_add_pieces(&mesh,
                    PIECES(BOX(PLASTER, 0, 0, 400, side, side, 200),
                           GABLE(ROOF, 0, 0, 600, side + 120, side + 120, side / 3),
                           BOX(STONE, side / 4, 0, 600, 90, 90, side / 3 + 100)),
                    FLOATING);
    for (int x = 0; x < posts; x++)
        for (int y = 0; y < posts; y++)
            if (x % (posts - 1) == 0 || y % (posts - 1) == 0)
                mesh_add_pieces(
                    &mesh,
                    PIECES(POST(BARK, 6, (side - 60) * x / (posts - 1) - side / 2 + 30,
                                (side - 60) * y / (posts - 1) - side / 2 + 30, -400, 45, 800)),
                    GROUNDED);
    *hall = gfxobj_make(theme, &mesh, 0);
    mesh_release(&mesh);
    return *hall;
}

/* One in each land cell that has something indoors, of a size to cover it. */
static uint32_t place_halls(struct derivation *derivation, const struct district *district,
                            const struct terrain *ground, struct dat_static *halls)
{
    struct box rooms[LANDBLOCK_CELLS * LANDBLOCK_CELLS];
    for (size_t i = 0; i < COUNT_OF(rooms); i++)
        rooms[i] = BOX_EMPTY;
    for (size_t i = 0; i < district->anchor_count; i++) {
        const struct anchor *anchor = &district->anchors[i];
        vec3 point = {CLAMP(anchor->point.x, 1, LANDBLOCK_METRES - 1),
                      CLAMP(anchor->point.y, 1, LANDBLOCK_METRES - 1), 0};
        if (cell_is_interior(anchor->cell) && !anchor->is_enclosed)
            box_include(&rooms[(terrain_cell_id(ground, point) & 0xFFFF) - 1], point);
    }

    uint32_t count = 0;
    for (const struct box *room = rooms; room < rooms + COUNT_OF(rooms); room++) {
        if (room->low.x > room->high.x)
            continue;
        vec3 middle = vec3_scale(vec3_add(room->low, room->high), 0.5f);
        middle.z = terrain_height(ground, middle.x, middle.y);
        float span = MAX(room->high.x - room->low.x, room->high.y - room->low.y);
        int size = MIN((int)(span * 100) / HALL_STEP_CENTIMETRES, HALL_SIZES - 1);
        halls[count++] = (struct dat_static){hall_of(derivation, district->landblock, size),
                                             {middle, QUAT_IDENTITY}};
    }
    return count;
}

static bool write_district(struct derivation *derivation, const struct district *district,
                           const struct relief *relief, size_t *cells_in_all, struct error *error)
{
    float heights[DAT_HEIGHT_COUNT];
    for (int i = 0; i < DAT_HEIGHT_COUNT; i++)
        heights[i] = terrain_index_height(i);
    struct dat_terrain record = relief_landblock(relief, district->landblock);
    struct terrain ground;
    terrain_init(&ground, district->landblock, &record, heights);

    struct dat_static halls[LANDBLOCK_CELLS * LANDBLOCK_CELLS];
    struct dat_landblock_info info = {
        .static_count = place_halls(derivation, district, &ground, halls), .statics = halls};
    if (!cells_write(derivation, district, &info.cell_count, error))
        return false;
    landblock_info_encode(&derivation->builder, district->landblock, &info);
    *cells_in_all += info.cell_count;
    return *cells_in_all <= MOST_CELLS_IN_ALL ||
           error_input(error, "by landblock %04X the world has over %d cells, which is the limit",
                       district->landblock, MOST_CELLS_IN_ALL);
}

bool landscape_write(struct derivation *derivation, struct error *error)
{
    struct theme *themes[TOUR_LENGTH];
    for (size_t i = 0; i < TOUR_LENGTH; i++)
        themes[i] = &derivation->themes[i];
    region_write(themes[0], themes, TOUR_LENGTH);
    tile_environment_write(derivation);

    const struct content *content = derivation->content;
    const struct district *next = content->districts.items, *end = next + content->districts.count;
    struct relief *relief = relief_fit(content);
    size_t cells_in_all = 0;
    bool written = true;
    for (int i = 0; written && i < MAP_LANDBLOCKS * MAP_LANDBLOCKS; i++) {
        uint16_t landblock = (uint16_t)(i / MAP_LANDBLOCKS << 8 | i % MAP_LANDBLOCKS);
        bool has_content = next < end && next->landblock == landblock;
        write_terrain(&derivation->builder, relief, landblock, has_content);
        if (has_content)
            written = write_district(derivation, next++, relief, &cells_in_all, error);
    }
    heap_free(relief);
    return written;
}
