/* Triangles, ready to be uploaded. They are prepared only for a worker that draws. */
#pragma once

#include "assets/landblock.h"
#include "assets/material.h"

struct mesh_vertex {
    vec3 position;
    int8_t normal[4]; /* in 127ths; the last is padding */
    float u, v;
};

/* The triangles of one material, counter-clockwise from the side that shows. */
struct mesh_batch {
    struct material material;
    uint32_t first_index, index_count;
};

/* Its batches are in authored order, and none is empty. There may be none at all. */
struct mesh {
    uint64_t key; /* the same whenever this mesh is prepared, and no other's */
    struct sphere bounds;
    uint32_t vertex_count, index_count, batch_count;
    const struct mesh_vertex *vertices;
    const uint16_t *indices;
    const struct mesh_batch *batches;
};

enum {
    MAX_DETAIL_LEVELS = 6
};

struct detail_level {
    const struct mesh *mesh; /* NULL: nothing is drawn */
    float reach;             /* metres, beyond which the next level takes over */
    enum facing {
        FACING_FIXED,
        FACING_VIEWER,
        FACING_VIEWER_UPRIGHT,
    } facing;
};

/* A GfxObj as its DegradeInfo has it, nearest first. The last level reaches for ever. */
struct mesh_levels {
    uint32_t count; /* at least 1 */
    struct detail_level levels[MAX_DETAIL_LEVELS];
};

/* A landblock's own surfaces. Cells that look alike share a mesh, which is in their own space. */
struct landblock_meshes {
    const struct landblock *landblock;
    struct mesh ground; /* empty in a dungeon */
    uint32_t room_count;
    const struct mesh *rooms;
    const uint32_t *room_of_interior; /* an index for each of the landblock's interiors */
};

const struct mesh_levels *mesh_levels_acquire(struct assets *assets, uint32_t gfxobj);
const struct landblock_meshes *landblock_meshes_acquire(struct assets *assets, uint16_t landblock);
