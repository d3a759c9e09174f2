/*
 * Where things are. The map is 255 x 255 landblocks, each of 8 x 8 land cells, and a cell id is
 *
 *     31      24 23      16 15                                   0
 *    | block x  | block y  | 1..64 land cell, 0x100.. interior    |
 *
 * A landblock id is the upper half. Origins count from the landblock's south-west corner.
 */
#pragma once

#include "base/geometry.h"

#define LANDBLOCK_METRES 192.0f
#define LAND_CELL_METRES 24.0f

/* As ACE sets a character down. */
#define ABOVE_GROUND_METRES 0.005f

enum {
    MAP_LANDBLOCKS = 255,
    LANDBLOCK_CELLS = 8,
    FIRST_INTERIOR_CELL = 0x100,
};

struct position {
    uint32_t cell; /* 0: nowhere */
    struct frame frame;
};

static inline uint16_t cell_landblock(uint32_t cell)
{
    return (uint16_t)(cell >> 16);
}

static inline bool cell_is_interior(uint32_t cell)
{
    return (cell & 0xFFFF) >= FIRST_INTERIOR_CELL;
}

static inline int landblock_x(uint16_t landblock)
{
    return landblock >> 8;
}

static inline int landblock_y(uint16_t landblock)
{
    return landblock & 0xFF;
}

/* False if that step leaves the map. */
bool landblock_neighbour(uint16_t landblock, int dx, int dy, uint16_t *neighbour);

/* The larger of the steps east and north. */
int landblock_distance(uint16_t a, uint16_t b);

/* From one landblock's corner to another's. */
static inline vec3 landblock_offset(uint16_t from, uint16_t to)
{
    return (vec3){(float)(landblock_x(to) - landblock_x(from)) * LANDBLOCK_METRES,
                  (float)(landblock_y(to) - landblock_y(from)) * LANDBLOCK_METRES, 0};
}

static inline vec3 position_offset(const struct position *from, const struct position *to)
{
    vec3 corner = landblock_offset(cell_landblock(from->cell), cell_landblock(to->cell));
    return vec3_subtract(vec3_add(corner, to->frame.origin), from->frame.origin);
}

static inline float position_distance(const struct position *a, const struct position *b)
{
    return vec3_length(position_offset(a, b));
}

/* As @loc prints it and @teleloc reads it, without the rotation: position_text(&here).text. */
struct position_text {
    char text[80];
};

struct position_text position_text(const struct position *position);

/* Names the land cell under the origin and counts the origin from that cell's landblock. False,
 * and nothing changed, if it lies off the map. */
bool position_move_outdoors(struct position *position);
