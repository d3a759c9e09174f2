/* A landblock's ground. x and y are metres from its corner; beyond it, the edge cell counts. */
#pragma once

#include "dat/land.h"
#include "game/position.h"

enum water {
    WATER_NONE,
    WATER_PARTLY,
    WATER_ENTIRELY,
};

/* Vertices and cells are by [x][y]. */
struct terrain {
    uint16_t landblock;
    enum water water; /* of the whole landblock */
    float heights[DAT_TERRAIN_SIDE][DAT_TERRAIN_SIDE];
    uint16_t words[DAT_TERRAIN_SIDE][DAT_TERRAIN_SIDE];
    struct land_cell {
        bool cut_from_south_west; /* to the north-east; otherwise from south-east to north-west */
        enum water water;
        struct plane planes[2]; /* the triangle on the south edge, then the one on the north */
    } cells[LANDBLOCK_CELLS][LANDBLOCK_CELLS];
};

/* Which diagonal divides a cell, whatever its heights. */
bool terrain_cut_from_south_west(uint16_t landblock, int x, int y);

void terrain_init(struct terrain *terrain, uint16_t landblock, const struct dat_terrain *record,
                  const float height_table[DAT_HEIGHT_COUNT]);

static inline unsigned terrain_type(const struct terrain *terrain, int x, int y)
{
    return terrain->words[x][y] >> 2 & 0x1F;
}

static inline bool terrain_has_road(const struct terrain *terrain, int x, int y)
{
    return terrain->words[x][y] & 3;
}

/* Which cell a coordinate lies in, from 0 to 7. */
static inline int terrain_cell_index(float metres)
{
    float cell = metres / LAND_CELL_METRES;
    return cell >= LANDBLOCK_CELLS ? LANDBLOCK_CELLS - 1 : cell > 0 ? (int)cell : 0;
}

/* The whole id of the land cell under a point. */
static inline uint32_t terrain_cell_id(const struct terrain *terrain, vec3 point)
{
    int index = terrain_cell_index(point.x) * LANDBLOCK_CELLS + terrain_cell_index(point.y);
    return (uint32_t)terrain->landblock << 16 | (uint32_t)(index + 1);
}

struct terrain_vertex {
    int x, y;
};

static inline vec3 terrain_point(const struct terrain *terrain, struct terrain_vertex vertex)
{
    return (vec3){(float)vertex.x * LAND_CELL_METRES, (float)vertex.y * LAND_CELL_METRES,
                  terrain->heights[vertex.x][vertex.y]};
}

/* Counter-clockwise from above; `half` counts as a cell's planes do. */
void terrain_triangle(const struct terrain *terrain, int x, int y, int half,
                      struct terrain_vertex corners[3]);

/* Of the triangle under the point; its normal points up. */
const struct plane *terrain_plane(const struct terrain *terrain, float x, float y);
float terrain_height(const struct terrain *terrain, float x, float y);

/* How far below the ground a body stands there. */
float terrain_water_depth(const struct terrain *terrain, float x, float y);

#define ROAD_REACH_METRES 5.0f

/* The points, in metres from a cell's corner, where |east·x + north·y + offset| is in reach. */
struct road_strip {
    float east, north, offset;
};

/* The roads across a cell. Returns how many there are. */
size_t terrain_road_strips(const struct terrain *terrain, int x, int y,
                           struct road_strip strips[2]);
bool terrain_on_road(const struct terrain *terrain, float x, float y);
