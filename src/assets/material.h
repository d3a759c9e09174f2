/* What surfaces look like. Colours are ARGB. */
#pragma once

#include "assets/cache.h"
#include "dat/surface.h"

enum {
    PICTURE_SIDE = 64, /* pixels: a client's frame is small, and so are its textures */
    PICTURE_PIXELS = PICTURE_SIDE * PICTURE_SIDE,
};

/* A SurfaceTexture, brought to the one size. */
struct picture {
    uint32_t id;
    const struct dat_palette *palette; /* NULL if the values are colours and not indices */
    uint32_t values[PICTURE_PIXELS];
};

/* What becomes of a picture's alpha. */
enum picture_alpha {
    ALPHA_IGNORED,
    ALPHA_CLIPS, /* and the first 8 indices of a palette are holes */
    ALPHA_KEPT,
    ALPHA_INVERTED,
};

enum blending {
    BLEND_NONE,
    BLEND_OVER,
    BLEND_ADD,
};

/* A Surface. */
struct material {
    const struct picture *picture; /* or NULL */
    uint32_t palette;              /* in place of the picture's own; 0 for none */
    uint32_t colour;               /* its RGB is used where there is no picture */
    float opacity, luminosity;     /* from 0 to 1 */
    enum picture_alpha alpha;
    enum blending blending;
};

/* Stands in for whatever is missing. */
#define MATERIAL_GREY ((struct material){.colour = 0xFF808080, .opacity = 1})

const struct dat_palette *palette_acquire(struct assets *assets, uint32_t id);
const struct picture *picture_acquire(struct assets *assets, uint32_t surface_texture);
const struct material *material_acquire(struct assets *assets, uint32_t surface);
