/*
 * Clothing tables, from which ACE works out how a worn or a recoloured thing changes a model.
 *
 *     table:   hash of (u32 Setup, swaps) | hash of (u32 palette template, u32 icon, dyes)
 *     hash:    u16 count | u16 buckets | the entries
 *     swaps:   u32 count | each: u32 part, u32 GfxObj, u32 count of texture changes
 *     dyes:    u32 count | each: u32 count of ranges, (u32 first colour, u32 colours) each,
 *              u32 PaletteSet
 */
#include "worldgen/derived/derivation_local.h"
#include "worldgen/derived/variation_local.h"
#include "worldgen/rules_local.h"

enum {
    DYE_SETS = 64,
    SHADES = 3,
    FIRST_TEMPLATE = 1, /* a new character's clothes have it */
    MOST_ENTRIES = 1024,
};

/* A part of a person, with the bits of a garment's coverage that mean it, under and outer. */
static const struct covered_part {
    uint32_t coverage, left_bone, right_bone;
    enum person_ink ink;
} covered_parts[] = {
    {0x0408, 9, 9, INK_SHIRT},    {0x1020, 10, 13, INK_SHIRT},  {0x2040, 11, 14, INK_SHIRT},
    {0x0810, 0, 0, INK_TROUSERS}, {0x0102, 1, 5, INK_TROUSERS}, {0x0204, 2, 6, INK_BOOTS},
    {0x10000, 3, 7, INK_BOOTS},   {0x8000, 12, 15, INK_BOOTS},  {0x4000, 16, 16, INK_HAIR},
};

/* What the weenies that name a table need of it. */
struct usage {
    uint32_t coverage;
    struct id_list setups, templates;
};

static void add_once(struct id_list *set, uint32_t id)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->items[i] == id)
            return;
    if (set->count < MOST_ENTRIES)
        ARRAY_PUSH(NULL, set, id);
}

/* The wearers' Setups come first. */
static struct usage usage_of(const struct derivation *derivation, uint32_t table)
{
    const struct content *content = derivation->content;
    struct usage usage = {0};
    for (size_t i = 0; i < derivation->wearers.count; i++)
        add_once(&usage.setups, derivation->wearers.items[i]);
    add_once(&usage.templates, FIRST_TEMPLATE);
    for (size_t i = 0; i < content->classes.count; i++) {
        const struct object_class *class = &content->classes.items[i];
        if (class->clothing != table)
            continue;
        usage.coverage |= class->coverage;
        add_once(&usage.setups, class->setup);
        add_once(&usage.templates, class->palette_template);
    }
    return usage;
}

struct swaps {
    uint32_t count, fields[3 * BODY_MAX_BONES];
    enum person_ink ink; /* that its dye replaces */
};

static void add_swap(struct swaps *swaps, uint32_t bone, uint32_t gfxobj)
{
    uint32_t *swap = &swaps->fields[(size_t)3 * swaps->count++];
    swap[0] = bone;
    swap[1] = gfxobj;
}

static struct swaps swaps_make(struct theme *theme, uint32_t coverage, struct random *random)
{
    struct swaps swaps = {.ink = INK_SKIN};
    for (size_t i = 0; i < COUNT_OF(covered_parts); i++) {
        const struct covered_part *part = &covered_parts[i];
        if (!(coverage & part->coverage))
            continue;
        uint32_t gfxobj = varied_limb_make(theme, part->left_bone, random);
        if (swaps.count == 0)
            swaps.ink = part->ink;
        add_swap(&swaps, part->left_bone, gfxobj);
        if (part->right_bone != part->left_bone)
            add_swap(&swaps, part->right_bone, gfxobj);
    }
    return swaps;
}

static void write_table(struct derivation *derivation, uint32_t id, const uint32_t *dye_sets)
{
    struct random random = random_for(id);
    struct usage usage = usage_of(derivation, id);
    struct swaps swaps = swaps_make(&derivation->themes[0], usage.coverage, &random);

    struct writer *out = record_begin_at(&derivation->builder, DAT_PORTAL, id);
    writer_u16(out, (uint16_t)usage.setups.count);
    writer_u16(out, 1);
    for (size_t i = 0; i < usage.setups.count; i++) {
        uint32_t count = i < derivation->wearers.count ? swaps.count : 0;
        writer_u32s(out, (uint32_t[]){usage.setups.items[i], count}, 2);
        writer_u32s(out, swaps.fields, (size_t)3 * count);
    }
    writer_u16(out, (uint16_t)usage.templates.count);
    writer_u16(out, 1);
    for (size_t i = 0; i < usage.templates.count; i++)
        writer_u32s(out,
                    (uint32_t[]){usage.templates.items[i], derivation->builder.icon, 1, 1,
                                 swaps.ink * SHADE_COUNT, SHADE_COUNT,
                                 dye_sets[random_below(&random, DYE_SETS)]},
                    7);
    record_end(&derivation->builder);
    ARRAY_RELEASE(&usage.setups);
    ARRAY_RELEASE(&usage.templates);
}

void clothing_write(struct derivation *derivation)
{
    struct random random = {0};
    uint32_t dye_sets[DYE_SETS];
    for (size_t i = 0; i < DYE_SETS; i++) {
        uint32_t dyes[SHADES], colour = colour_near(0x807870, 80, &random);
        for (size_t shade = 0; shade < SHADES; shade++)
            dyes[shade] = dye_make(&derivation->builder, colour_near(colour, 24, &random));
        dye_sets[i] = palette_set_make(&derivation->builder, dyes, SHADES);
    }
    for (size_t i = 0; i < derivation->records.count; i++)
        if (derivation->records.items[i] >> 24 == RECORD_CLOTHING)
            write_table(derivation, derivation->records.items[i], dye_sets);
}
