/* The table of materials, and their Surface records. Between them they use ten pixel formats. */
#include "worldgen/materials_local.h"

#define IMAGE    DAT_SURFACE_IMAGE
#define BLENDED  (DAT_SURFACE_IMAGE | DAT_SURFACE_ALPHA)
#define ADDITIVE (BLENDED | DAT_SURFACE_ADDITIVE)
#define WHITE    0xFFF8EC

static const struct recipe {
    uint32_t type;
    pattern *draw;
    enum dat_pixel_format format;
    float repeat_metres;
    uint32_t ink, second_ink; /* an enum paint, or RGB; for a person, an enum person_ink */
    bool luminous;
} recipes[MATERIAL_COUNT] = {
    [STONE] = {IMAGE, pattern_masonry, DAT_PIXELS_DXT1, 2, PAINT_STONE, 0, false},
    [ROCK] = {IMAGE, pattern_mottled, DAT_PIXELS_RGB565, 2, PAINT_STONE, 0, false},
    [PAVING] = {IMAGE, pattern_cobbles, DAT_PIXELS_BGR, 3, PAINT_STONE, 0, false},
    [PLASTER] = {IMAGE, pattern_timbered, DAT_PIXELS_BGR, 4, PAINT_PLASTER, PAINT_WOOD, false},
    [WOOD] = {IMAGE, pattern_planks, DAT_PIXELS_INDEX8, 1, PAINT_WOOD, 0, false},
    [BARK] = {IMAGE, pattern_grain, DAT_PIXELS_DXT1, 2, PAINT_WOOD, 0, false},
    [ROOF] = {IMAGE, pattern_shingles, DAT_PIXELS_RGB565, 2, PAINT_ROOF, 0, false},
    [LEAVES] = {IMAGE, pattern_foliage, DAT_PIXELS_ARGB, 3, PAINT_LEAVES, PAINT_BLOSSOM, false},
    [TUFT] = {DAT_SURFACE_CLIP_MAP, pattern_tuft, DAT_PIXELS_INDEX8, 0, PAINT_PATCH, PAINT_BLOSSOM,
              false},
    [CLOTH] = {IMAGE, pattern_stripes, DAT_PIXELS_DXT3, 1.5f, PAINT_CLOTH, 0xEEE4CC, false},
    [STRAW] = {IMAGE, pattern_grain, DAT_PIXELS_RGB565, 1, 0xD4B45C, 0, false},
    [CLAY] = {IMAGE, pattern_mottled, DAT_PIXELS_DXT1, 1, 0xB8683C, 0, false},
    [IRON] = {.type = DAT_SURFACE_SOLID, .ink = 0x4C505A},
    [FRUIT] = {.type = DAT_SURFACE_SOLID, .ink = 0xDC5424},
    [WATER] = {IMAGE, pattern_ripples, DAT_PIXELS_ARGB4444, 2, 0x3C7CB8, 0xA0D0F0, false},
    [WINDOW] = {IMAGE, pattern_window, DAT_PIXELS_RGB565, 0, 0xF0D080, PAINT_WOOD, true},
    [GLOW] = {IMAGE, pattern_grain, DAT_PIXELS_BGR, 2, PAINT_GLOW, 0, true},
    [EMBER] = {IMAGE, pattern_spotted, DAT_PIXELS_RGB565, 1, 0xF87820, 0xFFD050, true},
    [FLAME] = {BLENDED, pattern_spot, DAT_PIXELS_ARGB4444, 0, 0xFF7818, 0xFFD860, true},
    [SPARK] = {ADDITIVE, pattern_spot, DAT_PIXELS_DXT5, 0, PAINT_GLOW, WHITE, true},
    [RING_SWIRL] = {BLENDED, pattern_swirl, DAT_PIXELS_ARGB, 0, 0x9440F0, 0xF0D8FF, true},
    [TOUR_SWIRL] = {BLENDED, pattern_swirl, DAT_PIXELS_DXT5, 0, 0x18B8C8, 0xD8FFF8, true},
    [TOWN_SWIRL] = {BLENDED, pattern_swirl, DAT_PIXELS_ARGB4444, 0, 0xF0A020, WHITE, true},
    [HIDE] = {IMAGE, pattern_spotted, DAT_PIXELS_INDEX8, 1, PAINT_HIDE, 0x3C3430, false},
    [SKIN] = {IMAGE, pattern_mottled, DAT_PIXELS_INDEX16, 2, INK_SKIN, 0, false},
    [HAIR] = {IMAGE, pattern_grain, DAT_PIXELS_INDEX16, 0.5f, INK_HAIR, 0, false},
    [FACE] = {IMAGE, pattern_face, DAT_PIXELS_INDEX16, 0, 0, 0, false},
    [SMILE] = {IMAGE, pattern_smile, DAT_PIXELS_INDEX16, 0, 0, 0, false},
    [SHIRT] = {IMAGE, pattern_mottled, DAT_PIXELS_INDEX16, 0.5f, INK_SHIRT, 0, false},
    [TROUSERS] = {IMAGE, pattern_grain, DAT_PIXELS_INDEX16, 1, INK_TROUSERS, 0, false},
    [BOOTS] = {IMAGE, pattern_mottled, DAT_PIXELS_INDEX16, 0.5f, INK_BOOTS, 0, false},
};

static const uint32_t person_inks[INK_COUNT] = {
    [INK_SKIN] = 0xE0AC84,  [INK_HAIR] = 0x5C3820,     [INK_EYES] = 0x283848,
    [INK_SHIRT] = 0x3C68B8, [INK_TROUSERS] = 0x70604C, [INK_BOOTS] = 0x48301C,
};

float material_repeat(enum material material)
{
    return recipes[material].repeat_metres;
}

uint32_t dye_make(struct builder *builder, uint32_t rgb)
{
    uint32_t inks[INK_COUNT];
    for (size_t i = 0; i < INK_COUNT; i++)
        inks[i] = rgb;
    return palette_make(builder, inks, INK_COUNT);
}

static uint32_t mix_ink(const struct theme *theme, uint32_t ink)
{
    return ink < PAINT_COUNT ? theme->paints[ink] : ink;
}

static struct picture picture_for(struct theme *theme, const struct recipe *recipe)
{
    struct picture picture = {.draw = recipe->draw, .format = recipe->format};
    if (recipe->format == DAT_PIXELS_INDEX16) {
        if (!theme->person_palette)
            theme->person_palette = palette_make(theme->builder, person_inks, INK_COUNT);
        picture.palette = theme->person_palette;
        picture.first_ink = (int)recipe->ink;
        return picture;
    }
    picture.inks[0] = mix_ink(theme, recipe->ink);
    picture.inks[1] = mix_ink(theme, recipe->second_ink);
    if (recipe->format == DAT_PIXELS_INDEX8)
        picture.palette = palette_make(theme->builder, picture.inks, 256 / SHADE_COUNT);
    return picture;
}

uint32_t material_surface(struct theme *theme, enum material material)
{
    const struct recipe *recipe = &recipes[material];
    if (theme->made[material].surface)
        return theme->made[material].surface;
    if (recipe->draw) {
        struct picture picture = picture_for(theme, recipe);
        theme->made[material].palette = picture.palette;
        theme->made[material].surface_texture = surface_texture_make(theme->builder, &picture);
    }

    struct writer *out = record_begin(theme->builder, RECORD_SURFACE);
    writer_u32(out, recipe->type);
    if (recipe->draw) {
        writer_u32(out, theme->made[material].surface_texture);
        writer_u32(out, theme->made[material].palette);
    } else {
        writer_u32(out, 0xFF000000 | recipe->ink);
    }
    writer_f32(out, 0);
    writer_f32(out, recipe->luminous ? 1 : 0);
    writer_f32(out, 1);
    return theme->made[material].surface = record_end(theme->builder);
}
