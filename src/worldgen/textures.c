/*
 * Packs pictures into the pixel formats of Texture records. JPEG is not among them, since its bytes
 * would depend on the encoder's version.
 *
 *     Texture:         u32 category | i32 width | i32 height | u32 format | i32 length | bytes |
 *                      u32 Palette, if indexed
 *     SurfaceTexture:  u32 category | u8 kind | u32 count | u32 Texture each
 *     Palette:         u32 count | u32 ARGB each
 */
#include "worldgen/pictures_local.h"

enum {
    FIRST_OPAQUE_INDEX = 8, /* a clip map shows nothing for those below */
    TWO_DIMENSIONAL = 2,
    BLOCK_SIDE = 4,
    BLOCK_TEXELS = BLOCK_SIDE * BLOCK_SIDE,
};

struct colour {
    uint32_t red, green, blue, alpha;
};

static uint32_t shade_channel(uint32_t channel, int shade)
{
    return MIN((channel & 0xFF) * (uint32_t)shade / FULL_SHADE, 0xFF);
}

static struct colour shade_ink(uint32_t rgb, int shade, int alpha)
{
    return (struct colour){shade_channel(rgb >> 16, shade), shade_channel(rgb >> 8, shade),
                           shade_channel(rgb, shade), (uint32_t)alpha};
}

static uint32_t pack_argb(struct colour c)
{
    return c.alpha << 24 | c.red << 16 | c.green << 8 | c.blue;
}

static uint16_t pack_565(struct colour c)
{
    return (uint16_t)(c.red >> 3 << 11 | c.green >> 2 << 5 | c.blue >> 3);
}

static uint16_t pack_4444(struct colour c)
{
    return (uint16_t)(c.alpha >> 4 << 12 | c.red >> 4 << 8 | c.green >> 4 << 4 | c.blue >> 4);
}

uint32_t palette_make(struct builder *builder, const uint32_t *inks, size_t ink_count)
{
    struct writer *out = record_begin(builder, RECORD_PALETTE);
    writer_u32(out, (uint32_t)ink_count * SHADE_COUNT);
    for (size_t ink = 0; ink < ink_count; ink++)
        for (int shade = 0; shade < SHADE_COUNT; shade++)
            writer_u32(out, pack_argb(shade_ink(inks[ink], shade, 0xFF)));
    return record_end(builder);
}

static struct texel texel_at(const struct picture *picture, int x, int y)
{
    struct texel texel = picture->draw(x, y);
    texel.ink += picture->first_ink;
    texel.shade = CLAMP(texel.shade, FIRST_OPAQUE_INDEX, SHADE_COUNT - 1);
    return texel;
}

static void write_texel(struct writer *out, const struct picture *picture, struct texel texel)
{
    struct colour c = shade_ink(picture->inks[texel.ink], texel.shade, texel.alpha);
    int index = texel.alpha ? texel.ink * SHADE_COUNT + texel.shade : 0;
    switch (picture->format) {
    case DAT_PIXELS_BGR:
        writer_bytes(out, (uint8_t[]){(uint8_t)c.blue, (uint8_t)c.green, (uint8_t)c.red}, 3);
        break;
    case DAT_PIXELS_LAND_RGB:
        writer_bytes(out, (uint8_t[]){(uint8_t)c.red, (uint8_t)c.green, (uint8_t)c.blue}, 3);
        break;
    case DAT_PIXELS_RGB565:
        writer_u16(out, pack_565(c));
        break;
    case DAT_PIXELS_ARGB4444:
        writer_u16(out, pack_4444(c));
        break;
    case DAT_PIXELS_INDEX8:
        writer_u8(out, (uint8_t)index);
        break;
    case DAT_PIXELS_INDEX16:
        writer_u16(out, (uint16_t)index);
        break;
    default:
        writer_u32(out, pack_argb(c));
    }
}

static uint32_t brightness(struct colour c)
{
    return c.red + 2 * c.green + c.blue;
}

/* Four colours on the line from the block's brightest to its darkest. */
static void write_dxt_colours(struct writer *out, const struct colour block[BLOCK_TEXELS])
{
    static const uint32_t codes[] = {1, 3, 2, 0}; /* from dark to bright */
    struct colour bright = block[0], dark = block[0];
    for (int i = 1; i < BLOCK_TEXELS; i++) {
        bright = brightness(block[i]) > brightness(bright) ? block[i] : bright;
        dark = brightness(block[i]) < brightness(dark) ? block[i] : dark;
    }
    uint16_t first = pack_565(bright), second = pack_565(dark);
    uint32_t range = brightness(bright) - brightness(dark) + 1, choices = 0;
    for (int i = 0; i < BLOCK_TEXELS && first != second; i++) {
        uint32_t code = codes[(brightness(block[i]) - brightness(dark)) * 4 / range];
        choices |= (code ^ (first < second)) << 2 * i;
    }
    /* In the other order, DXT1 would take the block to have transparent texels. */
    writer_u16(out, MAX(first, second));
    writer_u16(out, MIN(first, second));
    writer_u32(out, choices);
}

static void write_dxt_block(struct writer *out, const struct picture *picture, int left, int top)
{
    static const uint64_t ramp_codes[] = {1, 7, 6, 5, 4, 3, 2, 0}; /* from clear to opaque */
    struct colour block[BLOCK_TEXELS];
    uint64_t plain_alpha = 0, ramp_alpha = 0xFF; /* a ramp from 0xFF to 0, then its codes */
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        struct texel texel = texel_at(picture, left + i % BLOCK_SIDE, top + i / BLOCK_SIDE);
        block[i] = shade_ink(picture->inks[texel.ink], texel.shade, texel.alpha);
        plain_alpha |= (uint64_t)(block[i].alpha >> 4) << 4 * i;
        ramp_alpha |= ramp_codes[block[i].alpha >> 5] << (16 + 3 * i);
    }
    if (picture->format != DAT_PIXELS_DXT1)
        writer_u64(out, picture->format == DAT_PIXELS_DXT3 ? plain_alpha : ramp_alpha);
    write_dxt_colours(out, block);
}

static void write_pixels(struct writer *out, const struct picture *picture)
{
    bool in_blocks = picture->format == DAT_PIXELS_DXT1 || picture->format == DAT_PIXELS_DXT3 ||
                     picture->format == DAT_PIXELS_DXT5;
    int step = in_blocks ? BLOCK_SIDE : 1;
    for (int y = 0; y < PICTURE_SIDE; y += step) {
        for (int x = 0; x < PICTURE_SIDE; x += step) {
            if (in_blocks)
                write_dxt_block(out, picture, x, y);
            else
                write_texel(out, picture, texel_at(picture, x, y));
        }
    }
}

static uint32_t texture_make(struct builder *builder, const struct picture *picture)
{
    struct writer *out = record_begin(builder, RECORD_TEXTURE);
    writer_u32s(out, (uint32_t[]){0, PICTURE_SIDE, PICTURE_SIDE, picture->format, 0}, 5);
    size_t start = out->size;
    write_pixels(out, picture);
    writer_patch_u32(out, start - sizeof(uint32_t), (uint32_t)(out->size - start));
    if (picture->palette)
        writer_u32(out, picture->palette);
    return record_end(builder);
}

uint32_t icon_make(struct builder *builder, uint32_t rgb)
{
    return texture_make(builder,
                        &(struct picture){pattern_swirl, DAT_PIXELS_ARGB, .inks = {rgb, 0xFFFFFF}});
}

uint32_t surface_texture_make(struct builder *builder, const struct picture *picture)
{
    uint32_t texture = texture_make(builder, picture);
    struct writer *out = record_begin(builder, RECORD_SURFACE_TEXTURE);
    writer_u32(out, 0);
    writer_u8(out, TWO_DIMENSIONAL);
    writer_u32(out, 1);
    writer_u32(out, texture);
    return record_end(builder);
}
