/* Decoded places: a landblock's terrain and info, EnvCell, Region and Scene. */
#pragma once

#include "base/geometry.h"

enum {
    DAT_TERRAIN_SIDE = 9, /* vertices */
    DAT_HEIGHT_COUNT = 256,
    DAT_TERRAIN_ROAD = 32, /* the terrain type whose texture roads have */
    DAT_OUTDOORS = 0xFFFF, /* as the other cell of a portal */
};

static inline uint32_t dat_terrain_id(uint16_t landblock)
{
    return (uint32_t)landblock << 16 | 0xFFFF;
}

static inline uint32_t dat_landblock_info_id(uint16_t landblock)
{
    return (uint32_t)landblock << 16 | 0xFFFE;
}

struct dat_terrain {
    bool has_info;
    /* Both by [x][y]. A word has the road in bits 0-1, the type in 2-6 and the scene in 11-15. */
    uint16_t words[DAT_TERRAIN_SIDE][DAT_TERRAIN_SIDE];
    uint8_t height_indices[DAT_TERRAIN_SIDE][DAT_TERRAIN_SIDE];
};

struct dat_static {
    uint32_t model;     /* a GfxObj or a Setup; 0: none */
    struct frame frame; /* in the landblock's space */
};

enum dat_portal_flag {
    DAT_PORTAL_EXACT_MATCH = 1,
    DAT_PORTAL_SIDE = 2, /* set: the polygon's normal points into this cell */
};

/* Here and below, a 16-bit cell is the low half of a cell id. */
struct dat_building_portal {
    uint16_t flags, cell, other_portal;
    uint16_t visible_count;
    const uint16_t *visible;
};

struct dat_building {
    uint32_t model;
    struct frame frame;
    uint32_t portal_count;
    const struct dat_building_portal *portals;
};

struct dat_restriction {
    uint32_t cell, guid;
};

struct dat_landblock_info {
    uint32_t cell_count, static_count, building_count, restriction_count;
    const struct dat_static *statics;
    const struct dat_building *buildings;
    const struct dat_restriction *restrictions;
};

struct dat_cell_portal {
    uint16_t flags, polygon_key, other_cell, other_portal;
};

enum dat_cell_flag {
    DAT_CELL_SEEN_FROM_OUTSIDE = 1,
    DAT_CELL_HAS_STATICS = 2,
    DAT_CELL_HAS_RESTRICTION = 8,
};

struct dat_env_cell {
    bool seen_from_outside;
    uint32_t environment, cell_struct;
    struct frame frame;
    uint32_t surface_count, portal_count, visible_count, static_count;
    const uint32_t *surfaces;
    const struct dat_cell_portal *portals;
    const uint16_t *visible;
    const struct dat_static *statics;
    uint32_t restriction; /* the guarding object's GUID, or 0 */
};

/* The light from `begin`, a fraction of the day. Angles are in degrees and colours ARGB. */
struct dat_sky_time {
    float begin;
    float sun_brightness, sun_heading, sun_pitch;
    uint32_t sun_colour;
    float ambient_brightness;
    uint32_t ambient_colour;
    float fog_near, fog_far;
    uint32_t fog_colour;
    bool has_fog;
};

struct dat_id_list {
    uint32_t count;
    const uint32_t *ids;
};

struct dat_terrain_type {
    uint32_t colour;
    struct dat_id_list scene_types; /* by a word's scene selector; not checked */
};

struct dat_terrain_texture {
    uint32_t terrain_type, surface_texture, tiling;
};

/* The calendar, sounds, sky objects and blending masks are checked but not kept. */
struct dat_region {
    float heights[DAT_HEIGHT_COUNT];
    uint32_t sky_time_count, scene_type_count, terrain_type_count, terrain_texture_count;
    const struct dat_sky_time *sky_times;  /* of the first kind of day */
    const struct dat_id_list *scene_types; /* each a list of Scenes */
    const struct dat_terrain_type *terrain_types;
    const struct dat_terrain_texture *terrain_textures;
};

struct dat_scene_object {
    uint32_t model;
    struct frame base;
    float frequency, displace_x, displace_y;
    float min_scale, max_scale, max_rotation, min_slope, max_slope;
    bool aligns, orients, is_weenie;
};

struct dat_scene {
    uint32_t object_count;
    const struct dat_scene_object *objects;
};
