/* The insides of a prepared landblock: its cells, and which of them a shape reaches. */
#pragma once

#include "assets/collision_shape.h"
#include "assets/landblock.h"

enum {
    LAND_CELL_COUNT = LANDBLOCK_CELLS * LANDBLOCK_CELLS,
    CELL_LIST_CAPACITY = 96, /* further cells are left out */
};

/* A static's entry in a cell that it reaches. */
struct static_shadow {
    struct box surface; /* round all that can be touched */
    struct box volume;  /* round all that can count as its inside */
    const struct obstacle *obstacle;
};

/* A portal. One that leads to a cell which is absent, or not on the visible list, is left out. */
struct passage {
    struct plane plane;                /* its normal points the way through */
    const struct collision_cell *cell; /* NULL: outdoors */
};

/* All in the landblock's space. */
struct collision_cell {
    uint32_t id;          /* 0: absent */
    uint32_t restriction; /* the guarding object's GUID, or 0 */
    uint32_t plane_count, passage_count, static_count;
    const struct plane *planes;          /* that enclose an interior */
    const struct passage *passages;      /* of a land cell: into its building */
    const struct placed_mesh *walls;     /* of a land cell: its building's shell; or NULL */
    const struct static_shadow *statics; /* in the order of testing */
};

/* A static's entry in a land cell of another landblock. */
struct overhang {
    uint32_t cell;
    uint16_t landblock; /* the static's own */
    struct static_shadow shadow;
};

struct collision_block {
    const struct landblock *landblock;
    uint16_t id;
    uint32_t cell_count, overhang_count;
    const struct collision_cell *cells; /* the land cells, then the interiors */
    const struct overhang *overhangs;
    const struct collision_block *bare; /* the same with nothing but its terrain */
};

/* Into `cells`, for a cell id or its low half. Out of range if that is no cell's. */
static inline uint32_t collision_cell_index(uint32_t cell)
{
    uint32_t low = cell & 0xFFFF;
    if (low >= FIRST_INTERIOR_CELL)
        return low - FIRST_INTERIOR_CELL + LAND_CELL_COUNT;
    return low <= LAND_CELL_COUNT ? low - 1 : UINT32_MAX;
}

/* NULL if the block has no such cell. */
static inline const struct collision_cell *collision_block_cell(const struct collision_block *block,
                                                                uint32_t cell)
{
    uint32_t index = collision_cell_index(cell);
    return index < block->cell_count && block->cells[index].id ? &block->cells[index] : NULL;
}

/* Whether an interior holds a point. */
static inline bool collision_cell_contains(const struct collision_cell *cell, vec3 point)
{
    for (size_t i = 0; i < cell->plane_count; i++) {
        if (!(plane_distance(&cell->planes[i], point) >= -COLLISION_EPSILON))
            return false;
    }
    return true;
}

/* Ids without duplicates. Their order decides the order of tests, and so can change a result. */
struct cell_list {
    uint32_t count;
    uint32_t owner; /* the cell that holds the first sphere's centre, or 0 */
    bool indoors;   /* the spheres are at least partly in an interior */
    uint32_t ids[CELL_LIST_CAPACITY];
};

/*
 * Adds the cells that the spheres reach, spreading from `start`, which is a cell of the block, and
 * from those already listed: through portals, and into the land cells of any landblock. It sets
 * `owner` and `indoors` afresh. Spheres and obstacles are in the block's space.
 */
void cell_list_add_spheres(struct cell_list *list, const struct collision_block *block,
                           uint32_t start, const struct sphere *spheres, size_t count);

/* A new list, for an obstacle that no sweep has put there. `pose` is as for obstacle_pose. */
void cell_list_of_obstacle(struct cell_list *list, const struct collision_block *block,
                           uint32_t start, const struct obstacle *obstacle, bool is_static,
                           const struct frame *pose, size_t pose_count);
