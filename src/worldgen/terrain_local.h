/* The ground of the whole map: each place's own landblock, and wilderness that runs up to it. */
#pragma once

#include "worldgen/places_local.h"

#define METRES_PER_HEIGHT_INDEX 2

enum terrain_type {
    TERRAIN_GRASS,
    TERRAIN_ROCK,
    TERRAIN_SAND,
    TERRAIN_SNOW,
    TERRAIN_FIRST_GROUND, /* then one for each place */
    TERRAIN_WATER = 16,
    TERRAIN_FIRST_PATCH = 21, /* likewise */
    TERRAIN_TYPE_COUNT = 32,
};

/* A vertex's scene selector. */
enum scenery {
    SCENERY_NONE,
    SCENERY_WILD,
    SCENERY_FIRST_PLACE,
    SCENERY_COUNT = SCENERY_FIRST_PLACE + PLACE_COUNT,
};

/* A tree of the scenery stands within this many metres of its vertex. */
#define SCENERY_REACH_METRES 12.0f

/* The letter that an outdoor place's map has for a vertex. */
char terrain_cover(const struct place *place, int x, int y);

/* The ground at a point of an outdoor place's landblock. */
float place_ground_height(const struct place *place, float x, float y);

/* Writes a record for every landblock, with the first `place_count` places in it. */
void terrain_write(struct builder *builder, size_t place_count);

/* Writes the Region. `kits` are the places' own, in order; the wilderness uses `wild`. */
void region_write(struct kit *wild, struct kit *const *kits, size_t place_count);
