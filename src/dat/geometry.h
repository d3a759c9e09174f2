/* Decoded shapes: GfxObj, Environment and DegradeInfo. The file's keys have become indices. */
#pragma once

#include "base/geometry.h"

struct dat_uv {
    float u, v;
};

struct dat_vertex {
    vec3 position, normal;
    uint16_t uv_count;
    const struct dat_uv *uvs;
};

enum dat_sides {
    DAT_SIDES_FRONT = 0,
    DAT_SIDES_BOTH = 1,     /* the back looks like the front */
    DAT_SIDES_OWN_BACK = 2, /* the back has its own surface and UVs */
};

enum dat_stippling {
    DAT_NO_FRONT_UVS = 4,
    DAT_NO_BACK_UVS = 8,
};

/* Counter-clockwise from the front. It may have fewer than three corners, or no area. */
struct dat_polygon {
    uint16_t key;
    uint8_t corner_count;
    uint8_t stippling;
    int32_t sides;
    int16_t front_surface, back_surface; /* in the owner's list of surfaces; not checked */
    const uint16_t *corners;             /* indices of vertices */
    const uint8_t *front_uvs, *back_uvs; /* which UV of each corner (not checked); or NULL */
};

enum {
    DAT_BSP_NONE = -1,
    DAT_BSP_MAX_DEPTH = 1024,
};

struct dat_bsp_node {
    bool leaf;
    bool solid;                 /* leaves of a physics tree */
    struct plane plane;         /* inner nodes */
    int32_t positive, negative; /* indices of later nodes, or DAT_BSP_NONE */
    struct sphere bounds;       /* physics trees */
    uint32_t polygon_count;     /* leaves of a physics tree */
    const uint16_t *polygons;   /* indices of physics polygons */
};

/* Depth first, so the root is node 0. Without nodes there is no tree. */
struct dat_bsp {
    uint32_t node_count;
    const struct dat_bsp_node *nodes;
};

/* What a GfxObj and a CellStruct have in common. Drawing trees are checked but not kept. */
struct dat_geometry {
    uint32_t vertex_count, polygon_count, physics_polygon_count;
    const struct dat_vertex *vertices;
    const struct dat_polygon *polygons; /* for drawing */
    const struct dat_polygon *physics_polygons;
    struct dat_bsp physics_bsp;
};

enum dat_gfxobj_flag {
    DAT_GFXOBJ_HAS_PHYSICS = 1,
    DAT_GFXOBJ_HAS_DRAWING = 2,
    DAT_GFXOBJ_HAS_DEGRADE_INFO = 8,
};

struct dat_gfxobj {
    uint32_t surface_count;
    const uint32_t *surfaces;
    struct dat_geometry geometry;
    uint32_t degrade_info; /* 0: none */
};

struct dat_cell_struct {
    uint32_t key;
    struct dat_geometry geometry;
    uint32_t portal_count;
    const uint16_t *portal_keys; /* keys of drawing polygons */
    struct dat_bsp cell_bsp;     /* says whether a point is inside */
};

struct dat_environment {
    uint32_t cell_count;
    const struct dat_cell_struct *cells;
};

struct dat_degrade {
    uint32_t gfxobj; /* 0: nothing is drawn */
    uint32_t mode;   /* 1 is rigid; above that it turns to face the viewer */
    float min_distance, ideal_distance, max_distance;
};

/* Nearest first. */
struct dat_degrade_info {
    uint32_t level_count;
    const struct dat_degrade *levels;
};
