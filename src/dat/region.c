/*
 * u32 number | u32 version | str16 name | land | calendar | u32 parts
 * | if 0x10: sky | if 1: sounds | if 2: scene types | terrain types | land textures
 * | if 0x200: miscellany
 */
#include "dat/decoder_local.h"

enum {
    HAS_SOUNDS = 0x1,
    HAS_SCENES = 0x2,
    HAS_SKY = 0x10,
    HAS_MISCELLANY = 0x200,
    LAND_CONSTANTS = 8,
    MISCELLANY_WORDS = 6,
    LAND_SURFACE_PALETTE_SHIFT = 1,
    MASK_LISTS = 3, /* corners, sides and roads */
    MASK_BYTES = 8,
    SKY_OBJECT_BYTES = 36,
    SKY_TIME_BYTES = 48,
    SKY_REPLACEMENT_BYTES = 24,
    SOUND_BYTES = 20,
    SCENE_TYPE_BYTES = 8,
    TERRAIN_TYPE_BYTES = 12,
    TERRAIN_TEXTURE_BYTES = 44,
};

static uint32_t decode_count(struct decoder *decoder)
{
    return decoder_bound(decoder, decode_u32(decoder), U32_BYTES);
}

static void skip_list(struct decoder *decoder, size_t item_size)
{
    decoder_skip(decoder, decode_u32(decoder), item_size);
}

/* A list whose items are some words and then a name. */
static void skip_named_list(struct decoder *decoder, size_t words)
{
    for (uint32_t i = decode_count(decoder); i > 0; i--) {
        decoder_skip(decoder, words, U32_BYTES);
        decode_str16(decoder);
    }
}

/* f64 zero time | u32 zero year | f32 day length | u32 days a year | str16 era
 * | times of day | weekdays | seasons */
static void skip_calendar(struct decoder *decoder)
{
    decoder_skip(decoder, 5, U32_BYTES);
    decode_str16(decoder);
    skip_named_list(decoder, 2);
    skip_named_list(decoder, 0);
    skip_named_list(decoder, 1);
}

static struct dat_sky_time decode_sky_time(struct decoder *decoder)
{
    struct dat_sky_time time;
    time.begin = decode_loose_float(decoder);
    time.sun_brightness = decode_loose_float(decoder);
    time.sun_heading = decode_loose_float(decoder);
    time.sun_pitch = decode_loose_float(decoder);
    time.sun_colour = decode_u32(decoder);
    time.ambient_brightness = decode_loose_float(decoder);
    time.ambient_colour = decode_u32(decoder);
    time.fog_near = decode_loose_float(decoder);
    time.fog_far = decode_loose_float(decoder);
    time.fog_colour = decode_u32(decoder);
    time.has_fog = decode_u32(decoder) != 0;
    skip_list(decoder, SKY_REPLACEMENT_BYTES);
    return time;
}

/* f64 tick | f64 light tick | list<(f32 chance, str16, list<sky object>, list<sky time>)> */
static void decode_sky(struct decoder *decoder, struct dat_region *region)
{
    decoder_skip(decoder, 2, sizeof(double));
    uint32_t day_count = decode_count(decoder);
    for (uint32_t day = 0; day < day_count; day++) {
        decode_u32(decoder);
        decode_str16(decoder);
        skip_list(decoder, SKY_OBJECT_BYTES);
        const struct dat_sky_time *times;
        uint32_t time_count;
        DECODE_LIST(decoder, times, time_count, SKY_TIME_BYTES, decode_sky_time);
        if (day == 0) {
            region->sky_times = times;
            region->sky_time_count = time_count;
        }
    }
}

/* list<(u32 table, list<sound>)> */
static void skip_sounds(struct decoder *decoder)
{
    for (uint32_t i = decode_count(decoder); i > 0; i--) {
        decode_u32(decoder);
        skip_list(decoder, SOUND_BYTES);
    }
}

/* u32 sound index | list<u32> Scenes */
static struct dat_id_list decode_scene_type(struct decoder *decoder)
{
    decode_u32(decoder);
    return decode_ids(decoder, decode_u32(decoder));
}

/* str16 name | u32 colour | list<u32> scene types */
static struct dat_terrain_type decode_terrain_type(struct decoder *decoder)
{
    decode_str16(decoder);
    uint32_t colour = decode_u32(decoder);
    return (struct dat_terrain_type){colour, decode_ids(decoder, decode_u32(decoder))};
}

/* u32 terrain type, SurfaceTexture, tiling | u32 colour limit x 6 | u32 detail tiling, texture */
static struct dat_terrain_texture decode_terrain_texture(struct decoder *decoder)
{
    struct dat_terrain_texture texture;
    texture.terrain_type = decode_u32(decoder);
    texture.surface_texture = decode_u32(decoder);
    texture.tiling = decode_u32(decoder);
    decoder_skip(decoder, 8, U32_BYTES);
    return texture;
}

/* u32 kind | u32 base size | three lists of masks | list<terrain texture> */
static void decode_land_textures(struct decoder *decoder, struct dat_region *region)
{
    if (decode_u32(decoder) == LAND_SURFACE_PALETTE_SHIFT)
        decoder_refuse(decoder, "its land is coloured by palette shifts, which ACE refuses too");
    decode_u32(decoder);
    for (int i = 0; i < MASK_LISTS; i++)
        skip_list(decoder, MASK_BYTES);
    DECODE_SHORT_LIST(decoder, region->terrain_textures, region->terrain_texture_count,
                      TERRAIN_TEXTURE_BYTES, decode_terrain_texture);
}

void decode_region_record(struct decoder *decoder, struct dat_region *region)
{
    decoder_skip(decoder, 2, U32_BYTES);
    decode_str16(decoder);
    /* Sizes of the map and its cells, which ACE ignores in favour of its own constants. */
    decoder_skip(decoder, LAND_CONSTANTS, U32_BYTES);
    for (int i = 0; i < DAT_HEIGHT_COUNT; i++)
        region->heights[i] = decode_metres(decoder);
    skip_calendar(decoder);

    uint32_t parts = decode_u32(decoder);
    if (parts & HAS_SKY)
        decode_sky(decoder, region);
    if (parts & HAS_SOUNDS)
        skip_sounds(decoder);
    if (parts & HAS_SCENES)
        DECODE_LIST(decoder, region->scene_types, region->scene_type_count, SCENE_TYPE_BYTES,
                    decode_scene_type);
    DECODE_LIST(decoder, region->terrain_types, region->terrain_type_count, TERRAIN_TYPE_BYTES,
                decode_terrain_type);
    decode_land_textures(decoder, region);
    if (parts & HAS_MISCELLANY)
        decoder_skip(decoder, MISCELLANY_WORDS, U32_BYTES);
}
