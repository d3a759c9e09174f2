/* All that is fixed in one landblock. Every frame, plane and box is in the landblock's space. */
#pragma once

#include "assets/model.h"
#include "assets/terrain.h"

/* A static or a piece of scenery. One whose model is missing has been left out. */
struct fixture {
    const struct model *model;
    struct frame frame;
    float scale;
};

struct building {
    const struct model *model;
    struct frame frame;
    uint32_t land_cell; /* under its origin, or 0 */
    uint32_t portal_count;
    const struct dat_building_portal *portals; /* find their cells with landblock_interior */
};

struct cell_portal {
    uint16_t other_cell;   /* the low half of its id, or DAT_OUTDOORS */
    uint16_t other_portal; /* not checked */
    struct plane plane;    /* its normal points into the other cell */
};

struct interior {
    uint32_t id;
    struct frame frame;
    bool seen_from_outside;
    uint32_t restriction;                   /* the guarding object's GUID, or 0 */
    const struct collision_room *collision; /* in the cell's own space; NULL if the cell is bad */
    const struct dat_cell_struct *shape;    /* likewise */
    struct box bounds;
    uint32_t portal_count, visible_count, static_count, surface_count;
    const struct cell_portal *portals;
    const uint16_t *visible; /* low halves of ids */
    const struct fixture *statics;
    const uint32_t *surfaces;
};

struct landblock {
    uint16_t id;
    bool is_dungeon;
    struct terrain terrain;
    uint32_t static_count, scenery_count, building_count, interior_count;
    uint32_t part_count; /* of all the models that were placed in it */
    const struct fixture *statics, *scenery;
    const struct building *buildings;
    const struct interior *interiors; /* item i is cell FIRST_INTERIOR_CELL + i */
    uint32_t restrictions[LANDBLOCK_CELLS * LANDBLOCK_CELLS]; /* of land cells, as of interiors */
    const struct collision_block *collision;
};

const struct landblock *landblock_acquire(struct assets *assets, uint16_t id);

/* The whole id of the land cell under an origin. 0 if that lies outside the landblock. */
uint32_t landblock_cell_under(const struct landblock *landblock, const struct frame *frame);

/* By a cell id or its low half. NULL for a land cell, or one that is absent or damaged. */
static inline const struct interior *landblock_interior(const struct landblock *landblock,
                                                        uint32_t cell)
{
    uint32_t index = (cell & 0xFFFF) - FIRST_INTERIOR_CELL;
    if (index >= landblock->interior_count || !landblock->interiors[index].collision)
        return NULL;
    return &landblock->interiors[index];
}

/* Whether a cell, by its id or its low half, is that room or on the room's visible list. */
bool interior_lists(const struct interior *room, uint32_t cell);

/* Whether the room lists the cell and every cell next to it, and the cell lists the room. */
bool interior_sees_well(const struct landblock *landblock, const struct interior *room,
                        uint32_t cell);
