#include "assets/terrain.h"

#include <string.h>

enum {
    FIRST_WATER_TYPE = 16,
    LAST_WATER_TYPE = 20,
};

#define DEEP_WATER_METRES    0.9f
#define SHALLOW_WATER_METRES 0.45f
#define SHORE_METRES         0.1f

/* The retail client's hash of a cell's place on the map. */
bool terrain_cut_from_south_west(uint16_t landblock, int x, int y)
{
    uint32_t east = (uint32_t)(landblock_x(landblock) * LANDBLOCK_CELLS + x);
    uint32_t north = (uint32_t)(landblock_y(landblock) * LANDBLOCK_CELLS + y);
    return (north * (214614067U * east + 1813693831U) - 1109124029U * east - 1369149221U) >> 31;
}

static bool is_water(const struct terrain *terrain, int x, int y)
{
    unsigned type = terrain_type(terrain, x, y);
    return type >= FIRST_WATER_TYPE && type <= LAST_WATER_TYPE;
}

static enum water water_share(int wet, int all)
{
    return wet == 0 ? WATER_NONE : wet < all ? WATER_PARTLY : WATER_ENTIRELY;
}

void terrain_triangle(const struct terrain *terrain, int x, int y, int half,
                      struct terrain_vertex corners[3])
{
    static const struct terrain_vertex steps[2][2][3] = {
        {{{0, 0}, {1, 0}, {0, 1}}, {{1, 1}, {0, 1}, {1, 0}}},
        {{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}},
    };
    const struct terrain_vertex *step = steps[terrain->cells[x][y].cut_from_south_west][half];
    for (int i = 0; i < 3; i++)
        corners[i] = (struct terrain_vertex){x + step[i].x, y + step[i].y};
}

static struct plane triangle_plane(const struct terrain *terrain, int x, int y, int half)
{
    struct terrain_vertex corners[3];
    terrain_triangle(terrain, x, y, half, corners);
    vec3 a = terrain_point(terrain, corners[0]);
    vec3 normal = vec3_normalize(vec3_cross(vec3_subtract(terrain_point(terrain, corners[1]), a),
                                            vec3_subtract(terrain_point(terrain, corners[2]), a)));
    return (struct plane){normal, -vec3_dot(normal, a)};
}

void terrain_init(struct terrain *terrain, uint16_t landblock, const struct dat_terrain *record,
                  const float height_table[DAT_HEIGHT_COUNT])
{
    terrain->landblock = landblock;
    memcpy(terrain->words, record->words, sizeof terrain->words);
    int wet_vertices = 0;
    for (int x = 0; x < DAT_TERRAIN_SIDE; x++) {
        for (int y = 0; y < DAT_TERRAIN_SIDE; y++) {
            terrain->heights[x][y] = height_table[record->height_indices[x][y]];
            wet_vertices += is_water(terrain, x, y);
        }
    }
    terrain->water = water_share(wet_vertices, DAT_TERRAIN_SIDE * DAT_TERRAIN_SIDE);

    for (int x = 0; x < LANDBLOCK_CELLS; x++) {
        for (int y = 0; y < LANDBLOCK_CELLS; y++) {
            struct land_cell *cell = &terrain->cells[x][y];
            int wet_corners = is_water(terrain, x, y) + is_water(terrain, x + 1, y) +
                              is_water(terrain, x, y + 1) + is_water(terrain, x + 1, y + 1);
            cell->water = water_share(wet_corners, 4);
            cell->cut_from_south_west = terrain_cut_from_south_west(landblock, x, y);
            for (int half = 0; half < 2; half++)
                cell->planes[half] = triangle_plane(terrain, x, y, half);
        }
    }
}

/* A point as a cell, and metres from that cell's south-west corner. */
struct spot {
    int x, y;
    float east, north;
};

static struct spot spot_at(float x, float y)
{
    int cell_x = terrain_cell_index(x), cell_y = terrain_cell_index(y);
    return (struct spot){cell_x, cell_y, x - (float)cell_x * LAND_CELL_METRES,
                         y - (float)cell_y * LAND_CELL_METRES};
}

const struct plane *terrain_plane(const struct terrain *terrain, float x, float y)
{
    struct spot spot = spot_at(x, y);
    const struct land_cell *cell = &terrain->cells[spot.x][spot.y];
    bool northern = cell->cut_from_south_west ? spot.north > spot.east
                                              : spot.east + spot.north > LAND_CELL_METRES;
    return &cell->planes[northern];
}

float terrain_height(const struct terrain *terrain, float x, float y)
{
    const struct plane *plane = terrain_plane(terrain, x, y);
    return -(plane->normal.x * x + plane->normal.y * y + plane->d) / plane->normal.z;
}

float terrain_water_depth(const struct terrain *terrain, float x, float y)
{
    struct spot spot = spot_at(x, y);
    enum water water = terrain->cells[spot.x][spot.y].water;
    if (water != WATER_PARTLY)
        return water == WATER_ENTIRELY ? DEEP_WATER_METRES : 0;
    int nearest_x = spot.x + (spot.east >= LAND_CELL_METRES / 2);
    int nearest_y = spot.y + (spot.north >= LAND_CELL_METRES / 2);
    return is_water(terrain, nearest_x, nearest_y) ? SHALLOW_WATER_METRES : SHORE_METRES;
}

size_t terrain_road_strips(const struct terrain *terrain, int x, int y, struct road_strip strips[2])
{
    enum {
        SW = 1,
        SE = 2,
        NW = 4,
        NE = 8
    };
    static const struct {
        int corners;
        bool alone; /* only when no other corner has a road */
        struct road_strip strip;
    } rules[] = {
        {SW | SE | NW | NE, true, {0, 0, 0}},        {SW | NE, true, {1, -1, 0}},
        {SE | NW, true, {1, 1, -LAND_CELL_METRES}},  {SW, true, {1, 1, 0}},
        {SE, true, {1, -1, -LAND_CELL_METRES}},      {NW, true, {1, -1, LAND_CELL_METRES}},
        {NE, true, {1, 1, -2 * LAND_CELL_METRES}},   {SW | NW, false, {1, 0, 0}},
        {SE | NE, false, {1, 0, -LAND_CELL_METRES}}, {SW | SE, false, {0, 1, 0}},
        {NW | NE, false, {0, 1, -LAND_CELL_METRES}},
    };
    int corners = terrain_has_road(terrain, x, y) * SW | terrain_has_road(terrain, x + 1, y) * SE |
                  terrain_has_road(terrain, x, y + 1) * NW |
                  terrain_has_road(terrain, x + 1, y + 1) * NE;
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if ((rules[i].alone ? corners : corners & rules[i].corners) != rules[i].corners)
            continue;
        strips[count++] = rules[i].strip;
        if (rules[i].alone)
            break;
    }
    return count;
}

bool terrain_on_road(const struct terrain *terrain, float x, float y)
{
    struct spot spot = spot_at(x, y);
    struct road_strip strips[2];
    size_t count = terrain_road_strips(terrain, spot.x, spot.y, strips);
    for (size_t i = 0; i < count; i++)
        if (fabsf(strips[i].east * spot.east + strips[i].north * spot.north + strips[i].offset) <
            ROAD_REACH_METRES)
            return true;
    return false;
}
