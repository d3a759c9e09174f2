#include "dat/decoder_local.h"

enum {
    INFO_HAS_RESTRICTIONS = 1,
    MAX_INTERIOR_CELLS = 0xFFFE - FIRST_INTERIOR_CELL,
    STATIC_BYTES = U32_BYTES + FRAME_BYTES,
    BUILDING_BYTES = STATIC_BYTES + 8,
    PORTAL_BYTES = 8,
    RESTRICTION_BYTES = 8,
    SCENE_OBJECT_BYTES = STATIC_BYTES + 44,
};

/* u32 has info | u16 word x 81 | u8 height index x 81 */
void decode_terrain_record(struct decoder *decoder, struct dat_terrain *terrain)
{
    terrain->has_info = decode_u32(decoder) == 1;
    for (int x = 0; x < DAT_TERRAIN_SIDE; x++)
        for (int y = 0; y < DAT_TERRAIN_SIDE; y++)
            terrain->words[x][y] = decode_u16(decoder);
    for (int x = 0; x < DAT_TERRAIN_SIDE; x++)
        for (int y = 0; y < DAT_TERRAIN_SIDE; y++)
            terrain->height_indices[x][y] = decode_u8(decoder);
}

/* One that is nowhere loses its model, so that no obstacle appears where the server has none. */
static struct dat_static decode_static(struct decoder *decoder)
{
    size_t mends = decoder->mends;
    uint32_t model = decode_u32(decoder);
    struct frame frame = decode_frame(decoder);
    return (struct dat_static){decoder->mends == mends ? model : 0, frame};
}

/* u16 flags, cell, other portal, n | u16 visible cell x n | padding */
static struct dat_building_portal decode_building_portal(struct decoder *decoder)
{
    struct dat_building_portal portal;
    portal.flags = decode_u16(decoder);
    portal.cell = decode_u16(decoder);
    portal.other_portal = decode_u16(decoder);
    portal.visible_count = decode_u16(decoder);
    DECODE_ITEMS(decoder, portal.visible, portal.visible_count, U16_BYTES, decode_u16);
    decoder_align(decoder);
    return portal;
}

static struct dat_building decode_building(struct decoder *decoder)
{
    struct dat_static shell = decode_static(decoder);
    struct dat_building building = {shell.model, .frame = shell.frame};
    decode_u32(decoder);
    DECODE_SHORT_LIST(decoder, building.portals, building.portal_count, PORTAL_BYTES,
                      decode_building_portal);
    return building;
}

static struct dat_restriction decode_restriction(struct decoder *decoder)
{
    uint32_t cell = decode_u32(decoder);
    return (struct dat_restriction){cell, decode_u32(decoder)};
}

/*
 * u32 cells | list<(u32 model, frame)> statics | u16 buildings | u16 flags
 * | each building: u32 model, frame, u32 leaves, list<portal>
 * | if 1: u16 restrictions, u16 buckets, (u32 cell, u32 guid)...
 */
void decode_landblock_info_record(struct decoder *decoder, struct dat_landblock_info *info)
{
    info->cell_count = decode_u32(decoder);
    if (info->cell_count > MAX_INTERIOR_CELLS)
        decoder_refuse(decoder, "it is over the limit of 65,278 interior cells");
    DECODE_LIST(decoder, info->statics, info->static_count, STATIC_BYTES, decode_static);
    info->building_count = decoder_bound_short(decoder, decode_u16(decoder));
    uint16_t flags = decode_u16(decoder);
    DECODE_ITEMS(decoder, info->buildings, info->building_count, BUILDING_BYTES, decode_building);
    if (flags & INFO_HAS_RESTRICTIONS) {
        info->restriction_count = decode_u16(decoder);
        decode_u16(decoder);
        DECODE_ITEMS(decoder, info->restrictions, info->restriction_count, RESTRICTION_BYTES,
                     decode_restriction);
    }
}

static uint32_t decode_surface_id(struct decoder *decoder)
{
    return 0x08000000U | decode_u16(decoder);
}

static struct dat_cell_portal decode_cell_portal(struct decoder *decoder)
{
    struct dat_cell_portal portal;
    portal.flags = decode_u16(decoder);
    portal.polygon_key = decode_u16(decoder);
    portal.other_cell = decode_u16(decoder);
    portal.other_portal = decode_u16(decoder);
    return portal;
}

/*
 * u32 flags | u32 the id again | u8 surfaces | u8 portals | u16 visible cells | u16 surface...
 * | u16 Environment | u16 CellStruct | frame | portals | u16 visible cell...
 * | if 2: list<static> | if 8: u32 guid
 */
void decode_env_cell_record(struct decoder *decoder, struct dat_env_cell *cell)
{
    uint32_t flags = decode_u32(decoder);
    cell->seen_from_outside = flags & DAT_CELL_SEEN_FROM_OUTSIDE;
    decode_u32(decoder);
    cell->surface_count = decode_u8(decoder);
    cell->portal_count = decode_u8(decoder);
    cell->visible_count = decode_u16(decoder);
    DECODE_ITEMS(decoder, cell->surfaces, cell->surface_count, U16_BYTES, decode_surface_id);
    cell->environment = 0x0D000000U | decode_u16(decoder);
    cell->cell_struct = decode_u16(decoder);
    cell->frame = decode_frame(decoder);
    if (decoder->mends > 0)
        decoder_refuse(decoder, decoder->first_mend); /* the cell is nowhere */
    DECODE_ITEMS(decoder, cell->portals, cell->portal_count, PORTAL_BYTES, decode_cell_portal);
    DECODE_ITEMS(decoder, cell->visible, cell->visible_count, U16_BYTES, decode_u16);
    if (flags & DAT_CELL_HAS_STATICS)
        DECODE_LIST(decoder, cell->statics, cell->static_count, STATIC_BYTES, decode_static);
    if (flags & DAT_CELL_HAS_RESTRICTION)
        cell->restriction = decode_u32(decoder);
}

/* The fields lie in the order of the structure, each flag as a u32. */
static struct dat_scene_object decode_scene_object(struct decoder *decoder)
{
    size_t mends = decoder->mends;
    struct dat_scene_object object;
    object.model = decode_u32(decoder);
    object.base = decode_frame(decoder);
    object.frequency = decode_float(decoder);
    object.displace_x = decode_metres(decoder);
    object.displace_y = decode_metres(decoder);
    object.min_scale = decode_metres(decoder);
    object.max_scale = decode_metres(decoder);
    object.max_rotation = decode_float(decoder);
    object.min_slope = decode_float(decoder);
    object.max_slope = decode_float(decoder);
    object.aligns = decode_u32(decoder) != 0;
    object.orients = decode_u32(decoder) != 0;
    object.is_weenie = decode_u32(decoder) != 0;
    if (decoder->mends > mends)
        object.model = 0;
    return object;
}

void decode_scene_record(struct decoder *decoder, struct dat_scene *scene)
{
    DECODE_SHORT_LIST(decoder, scene->objects, scene->object_count, SCENE_OBJECT_BYTES,
                      decode_scene_object);
}
