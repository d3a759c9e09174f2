/* Small pictures drawn by rule, and the Texture and Palette records that hold them. */
#pragma once

#include "dat/surface.h"
#include "worldgen/builder_local.h"

enum {
    PICTURE_SIDE = 32,
    SHADE_COUNT = 64, /* of each ink; a palette is one such ramp after another */
    FULL_SHADE = 48,  /* the ink's own colour */
    INK_COUNT = 8,
};

/* The ramps of a person's palette. ACE fixes the first three: it recolours them at creation. */
enum person_ink {
    INK_SKIN = 0,
    INK_HAIR = 3,
    INK_EYES,
    INK_SHIRT,
    INK_TROUSERS,
    INK_BOOTS,
};

struct texel {
    int ink, shade, alpha; /* alpha is 0 to 255 */
};

typedef struct texel pattern(int x, int y);

pattern pattern_mottled, pattern_meadow, pattern_masonry, pattern_cobbles, pattern_planks,
    pattern_grain, pattern_shingles, pattern_timbered, pattern_stripes, pattern_foliage,
    pattern_ripples, pattern_window, pattern_tuft, pattern_spot, pattern_swirl, pattern_spotted,
    pattern_face, pattern_smile;

struct picture {
    pattern *draw;
    enum dat_pixel_format format;
    int first_ink;            /* is added to the pattern's */
    uint32_t inks[INK_COUNT]; /* RGB */
    uint32_t palette;         /* of the indexed formats, in place of the inks */
};

/* Each returns the id of a new record. */
uint32_t palette_make(struct builder *builder, const uint32_t *inks, size_t ink_count);
uint32_t icon_make(struct builder *builder, uint32_t rgb);
uint32_t surface_texture_make(struct builder *builder, const struct picture *picture);
