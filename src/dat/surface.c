#include "dat/decoder_local.h"

/*
 * Alone among records it does not open with its id.
 * u32 type | if 2 or 4: u32 SurfaceTexture, u32 Palette; else u32 colour
 * | f32 translucency, luminosity, diffuse
 */
void decode_surface_record(struct decoder *decoder, struct dat_surface *surface)
{
    surface->type = decode_u32(decoder);
    if (surface->type & (DAT_SURFACE_IMAGE | DAT_SURFACE_CLIP_MAP)) {
        surface->surface_texture = decode_u32(decoder);
        surface->palette = decode_u32(decoder);
    } else {
        surface->colour = decode_u32(decoder);
    }
    surface->translucency = decode_loose_float(decoder);
    surface->luminosity = decode_loose_float(decoder);
    surface->diffuse = decode_loose_float(decoder);
}

/* u32 category | u8 kind | list<u32> Textures */
void decode_surface_texture_record(struct decoder *decoder, struct dat_surface_texture *texture)
{
    decode_u32(decoder);
    decode_u8(decoder);
    DECODE_LIST(decoder, texture->textures, texture->texture_count, U32_BYTES, decode_u32);
}

/* u32 category | u32 width, height, format, size | bytes | for an indexed format, u32 Palette */
void decode_texture_record(struct decoder *decoder, struct dat_texture *texture)
{
    decode_u32(decoder);
    texture->width = decode_u32(decoder);
    texture->height = decode_u32(decoder);
    texture->format = decode_u32(decoder);
    texture->size = decode_u32(decoder);
    const uint8_t *bytes = reader_bytes(&decoder->reader, texture->size);
    texture->bytes = bytes ? arena_copy(decoder->arena, bytes, texture->size, 1) : NULL;
    if (texture->format == DAT_PIXELS_INDEX8 || texture->format == DAT_PIXELS_INDEX16)
        texture->palette = decode_u32(decoder);
}

void decode_palette_record(struct decoder *decoder, struct dat_palette *palette)
{
    DECODE_LIST(decoder, palette->colours, palette->colour_count, U32_BYTES, decode_u32);
}

void decode_palette_set_record(struct decoder *decoder, struct dat_palette_set *set)
{
    DECODE_LIST(decoder, set->palettes, set->palette_count, U32_BYTES, decode_u32);
}
