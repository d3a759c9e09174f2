/* The height of every vertex of the map, fitted to what stands on the terrain. */
#pragma once

#include "worldgen/derived/content_local.h"
#include "worldgen/terrain_local.h"

enum vertex_kind {
    VERTEX_WILD,    /* rolling land between the others */
    VERTEX_FITTED,  /* something stands in a cell beside it */
    VERTEX_SEA,     /* far from any content */
    VERTEX_BEDROCK, /* of a dungeon's landblock, which ACE knows by its heights of 0 */
};

/* By [x][y]. */
struct relief {
    uint8_t indices[MAP_VERTICES][MAP_VERTICES]; /* into the height table */
    uint8_t kinds[MAP_VERTICES][MAP_VERTICES];
};

/* Free it with heap_free. */
struct relief *relief_fit(const struct content *content);

/* The record of one landblock, without its terrain types. */
struct dat_terrain relief_landblock(const struct relief *relief, uint16_t landblock);
