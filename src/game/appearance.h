/* How one object's look departs from its Setup. All ids are whole DAT ids. */
#pragma once

#include "base/common.h"

/* Copies a run of `palette` over the base palette. Both figures count eights of colours. */
struct palette_change {
    uint32_t palette;
    uint8_t offset;
    uint8_t length; /* 0 stands for 256 */
};

struct texture_change {
    uint8_t part;
    uint32_t from, to;
};

struct part_change {
    uint8_t part;
    uint32_t model;
};

/* A view: the lists belong to whoever decoded them. */
struct appearance {
    uint32_t base_palette;
    uint8_t palette_count, texture_count, part_count;
    const struct palette_change *palettes;
    const struct texture_change *textures;
    const struct part_change *parts;
};
