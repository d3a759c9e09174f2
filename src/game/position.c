#include "game/position.h"

#include <stdio.h>
#include <stdlib.h>

bool landblock_neighbour(uint16_t landblock, int dx, int dy, uint16_t *neighbour)
{
    int x = landblock_x(landblock) + dx;
    int y = landblock_y(landblock) + dy;
    if (x < 0 || y < 0 || x >= MAP_LANDBLOCKS || y >= MAP_LANDBLOCKS)
        return false;
    *neighbour = (uint16_t)(x << 8 | y);
    return true;
}

int landblock_distance(uint16_t a, uint16_t b)
{
    return MAX(abs(landblock_x(a) - landblock_x(b)), abs(landblock_y(a) - landblock_y(b)));
}

struct position_text position_text(const struct position *position)
{
    struct position_text out;
    vec3 origin = position->frame.origin;
    snprintf(out.text, sizeof out.text, "0x%08X [%.3f %.3f %.3f]", position->cell, origin.x,
             origin.y, origin.z);
    return out;
}

bool position_move_outdoors(struct position *position)
{
    const float map_cells = MAP_LANDBLOCKS * LANDBLOCK_CELLS;
    uint16_t from = cell_landblock(position->cell);
    vec3 origin = position->frame.origin;
    float x = floorf(origin.x / LAND_CELL_METRES) + (float)(landblock_x(from) * LANDBLOCK_CELLS);
    float y = floorf(origin.y / LAND_CELL_METRES) + (float)(landblock_y(from) * LANDBLOCK_CELLS);
    if (!(x >= 0 && y >= 0 && x < map_cells && y < map_cells))
        return false;

    uint32_t cell_x = (uint32_t)x;
    uint32_t cell_y = (uint32_t)y;
    uint16_t to = (uint16_t)(cell_x / LANDBLOCK_CELLS << 8 | cell_y / LANDBLOCK_CELLS);
    uint32_t index = cell_x % LANDBLOCK_CELLS * LANDBLOCK_CELLS + cell_y % LANDBLOCK_CELLS;
    position->cell = (uint32_t)to << 16 | (index + 1);
    position->frame.origin = vec3_subtract(origin, landblock_offset(from, to));
    return true;
}
