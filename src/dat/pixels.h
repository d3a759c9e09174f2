/* A Texture's bytes, in any of the retail formats, turned into plain pixels. */
#pragma once

#include "base/arena.h"
#include "dat/fault.h"
#include "dat/surface.h"

enum {
    DAT_MAX_TEXTURE_SIDE = 4096
};

struct dat_pixels {
    uint32_t width, height; /* at least 1 */
    bool indexed;
    uint32_t *values; /* top row first: ARGB, or indices into a palette */
};

/* False for an unknown format, a size out of bounds, or bytes that do not fill that size. */
bool dat_unpack_pixels(const struct dat_texture *texture, struct arena *arena,
                       struct dat_pixels *pixels, struct dat_fault *fault);
