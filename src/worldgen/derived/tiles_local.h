/*
 * The floor plan of a dungeon: a square tile wherever something stands, and the corridors and ramps
 * that join them all. Tiles on one level are wholly open to their neighbours.
 */
#pragma once

#include "worldgen/derived/content_local.h"
#include "worldgen/interiors_local.h"

/* The game's own grid. A tile's middle and its floor are at multiples of these. */
#define TILE_METRES  10.0f
#define LEVEL_METRES 6.0f

/* What stands no deeper than this below a floor belongs to it, and ACE lifts it out. */
#define TILE_DEPTH_METRES 1.0f

enum {
    NO_TILE = -1
};

struct slot {
    int x, y, level;
};

struct tile {
    struct slot slot;           /* a ramp also fills the one above */
    enum wall rises_to;         /* WALL_COUNT if it is level */
    int neighbours[WALL_COUNT]; /* the tiles that can be walked to */
    int group;                  /* while they are being joined */
};

struct floor_plan {
    ARRAY(struct tile) tiles;
    struct slot least, size;
    int *grid; /* for each slot, the index of its tile plus 1 */
};

/* For the district's enclosed anchors; it has no tiles if there are none. */
void floor_plan_init(struct floor_plan *plan, const struct district *district);
void floor_plan_release(struct floor_plan *plan);

/* The tile of an enclosed anchor. */
int floor_plan_tile_at(const struct floor_plan *plan, vec3 point);
