/* The tables that ACE reads for making characters, and for skills and experience. */
#pragma once

#include "worldgen/materials_local.h"

enum skill {
    SKILL_MELEE_DEFENCE = 6,
    SKILL_JUMP = 22,
    SKILL_RUN = 24,
    SKILL_LIGHT_WEAPONS = 45,
};

enum levelling {
    QUICK_LEVELS,
    RETAIL_LEVELS, /* the fifth power that the public world's rewards are made for */
};

/* Writes the vitals, skill and experience tables. */
void rules_write(struct builder *builder, enum levelling levelling);

enum {
    STARTING_GARMENTS = 3
};

struct chargen {
    const char *start_name;
    uint32_t heritage_count;             /* they are all alike */
    uint32_t clothes[STARTING_GARMENTS]; /* the classes of a shirt, trousers and boots; 0: none */
};

/* New characters look like `player`, which was made with this theme, and start at world->start. */
void chargen_write(struct theme *theme, const struct weenie *player, const struct chargen *chargen);

/* Returns the id of a new PaletteSet. */
uint32_t palette_set_make(struct builder *builder, const uint32_t *palettes, uint32_t count);
