/* Decoded looks: Surface, SurfaceTexture, Texture, Palette and PaletteSet. Colours are ARGB. */
#pragma once

#include "base/common.h"

enum dat_surface_type {
    DAT_SURFACE_SOLID = 0x1,
    DAT_SURFACE_IMAGE = 0x2,
    DAT_SURFACE_CLIP_MAP = 0x4,
    DAT_SURFACE_ALPHA = 0x100,
    DAT_SURFACE_INVERSE_ALPHA = 0x200,
    DAT_SURFACE_ADDITIVE = 0x10000,
};

struct dat_surface {
    uint32_t type;
    uint32_t surface_texture, palette; /* images and clip maps */
    uint32_t colour;                   /* the others */
    float translucency, luminosity, diffuse;
};

/* One picture at several sizes, largest first. */
struct dat_surface_texture {
    uint32_t texture_count;
    const uint32_t *textures;
};

enum dat_pixel_format {
    DAT_PIXELS_BGR = 20,
    DAT_PIXELS_ARGB = 21,
    DAT_PIXELS_XRGB = 22,
    DAT_PIXELS_RGB565 = 23,
    DAT_PIXELS_ARGB4444 = 26,
    DAT_PIXELS_ALPHA = 28,
    DAT_PIXELS_INDEX8 = 41,
    DAT_PIXELS_INDEX16 = 101,
    DAT_PIXELS_LAND_RGB = 243,
    DAT_PIXELS_LAND_ALPHA = 244,
    DAT_PIXELS_JPEG = 500,
    DAT_PIXELS_DXT1 = 0x31545844,
    DAT_PIXELS_DXT3 = 0x33545844,
    DAT_PIXELS_DXT5 = 0x35545844,
};

/* Still packed: see dat/pixels.h. */
struct dat_texture {
    uint32_t width, height; /* a JPEG's may be 0 */
    uint32_t format;
    uint32_t size;
    const uint8_t *bytes;
    uint32_t palette; /* indexed formats */
};

struct dat_palette {
    uint32_t colour_count;
    const uint32_t *colours;
};

struct dat_palette_set {
    uint32_t palette_count;
    const uint32_t *palettes;
};
