/*
 * What things are made of. A theme turns materials into Surfaces in one place's colours, so that
 * the same table of pieces gives every place models and textures of its own.
 */
#pragma once

#include "worldgen/pictures_local.h"

enum material {
    NO_MATERIAL,
    STONE,
    ROCK,
    PAVING,
    PLASTER,
    WOOD,
    BARK,
    ROOF,
    LEAVES,
    TUFT,
    CLOTH,
    STRAW,
    CLAY,
    IRON,
    FRUIT,
    WATER,
    WINDOW,
    GLOW,
    EMBER,
    FLAME,
    SPARK,
    RING_SWIRL,
    TOUR_SWIRL,
    TOWN_SWIRL,
    HIDE,
    SKIN,
    HAIR,
    FACE,
    SMILE,
    SHIRT,
    TROUSERS,
    BOOTS,
    MATERIAL_COUNT,
};

enum paint {
    PAINT_STONE,
    PAINT_PLASTER,
    PAINT_WOOD,
    PAINT_ROOF,
    PAINT_LEAVES,
    PAINT_BLOSSOM,
    PAINT_CLOTH,
    PAINT_GLOW,
    PAINT_HIDE,
    PAINT_GROUND,
    PAINT_PATCH,
    PAINT_COUNT,
};

/* Start one as {.builder = builder, .paints = paints}. Records are made when first asked for. */
struct theme {
    struct builder *builder;
    const uint32_t *paints; /* RGB, by enum paint */
    struct {
        uint32_t surface, surface_texture, palette;
    } made[MATERIAL_COUNT];
    uint32_t person_palette;
};

/* Returns the id of a Surface. */
uint32_t material_surface(struct theme *theme, enum material material);

/* The metres after which its texture repeats; 0 if it is stretched over each face. */
float material_repeat(enum material material);

/* A new palette with every ramp in one colour, from which a recolouring takes the one it needs. */
uint32_t dye_make(struct builder *builder, uint32_t rgb);
