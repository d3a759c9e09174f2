/* CharGen: heritages of one template and two sexes. dat/character.c draws its layout. */
#include "dat/record.h"
#include "worldgen/bodies_local.h"
#include "worldgen/rules_local.h"

enum {
    ATTRIBUTE_CREDITS = 330,
    SKILL_CREDITS = 52,
    UNSCALED_PERCENT = 100,
    APPEARANCE_MARKER = 0x11,
    ABSENT_CLOTHING = 899999, /* a class that the world lacks, so that ACE gives no clothes */
    SHADES = 3,
};

static const uint32_t skin_colours[SHADES] = {0xE8B890, 0xC08858, 0x80543C};
static const uint32_t hair_colours[SHADES] = {0x5C3820, 0xD0A850, 0x282428};
static const uint32_t eye_colours[SHADES] = {0x284878, 0x40301C, 0x306038};

struct looks {
    uint32_t skins;        /* a PaletteSet */
    uint32_t hair[SHADES]; /* PaletteSets */
    uint32_t eyes[SHADES]; /* Palettes */
    const uint32_t *clothes;
};

uint32_t palette_set_make(struct builder *builder, const uint32_t *palettes, uint32_t count)
{
    struct writer *out = record_begin(builder, RECORD_PALETTE_SET);
    writer_u32(out, count);
    writer_u32s(out, palettes, count);
    return record_end(builder);
}

static uint32_t dyes_make(struct builder *builder, const uint32_t *colours, uint32_t count)
{
    uint32_t palettes[SHADES];
    for (uint32_t i = 0; i < count; i++)
        palettes[i] = dye_make(builder, colours[i]);
    return palette_set_make(builder, palettes, count);
}

/* ACE needs a change of texture for each feature of the face, if only from one to itself. */
static void write_head_change(struct writer *out, const struct theme *theme, enum material from,
                              enum material to)
{
    writer_align(out);
    writer_bytes(out, (uint8_t[]){APPEARANCE_MARKER, 0, from != NO_MATERIAL, 0}, 4);
    if (from != NO_MATERIAL) {
        writer_u8(out, PERSON_HEAD);
        writer_u16(out, (uint16_t)theme->made[from].surface_texture);
        writer_u16(out, (uint16_t)theme->made[to].surface_texture);
    }
    writer_align(out);
}

static void write_head_choices(struct writer *out, const struct theme *theme,
                               const struct looks *looks)
{
    uint32_t icon = theme->builder->icon;
    record_put_count(out, SHADES);
    writer_u32s(out, looks->hair, SHADES);
    record_put_count(out, 1); /* a hair style: not bald, and on the usual Setup */
    writer_u32(out, icon);
    writer_u8(out, 0);
    writer_u32(out, 0);
    write_head_change(out, theme, HAIR, HAIR);
    record_put_count(out, SHADES);
    writer_u32s(out, looks->eyes, SHADES);
    record_put_count(out, 1); /* eyes, with hair and bald */
    writer_u32(out, icon);
    writer_u32(out, icon);
    write_head_change(out, theme, FACE, SMILE);
    write_head_change(out, theme, FACE, SMILE);
    for (int feature = 0; feature < 2; feature++) { /* a nose and a mouth */
        record_put_count(out, 1);
        writer_u32(out, icon);
        write_head_change(out, theme, SKIN, SKIN);
    }
}

static void write_sex(struct writer *out, const struct theme *theme, const struct weenie *player,
                      const struct looks *looks, const char *name)
{
    static const char *const clothes[STARTING_GARMENTS] = {"Shirt", "Trousers", "Boots"};
    record_put_short_text(out, name);
    writer_u32s(out,
                (uint32_t[]){UNSCALED_PERCENT, player->setup, 0 /* sounds */, player->icon,
                             theme->person_palette, looks->skins, player->script_table,
                             player->motion_table, player->combat_table},
                9);
    write_head_change(out, theme, NO_MATERIAL, NO_MATERIAL);
    write_head_choices(out, theme, looks);
    record_put_count(out, 0); /* headgear */
    for (size_t i = 0; i < COUNT_OF(clothes); i++) {
        record_put_count(out, 1);
        record_put_short_text(out, clothes[i]);
        writer_u32(out, 0);
        writer_u32(out, looks->clothes[i] ? looks->clothes[i] : ABSENT_CLOTHING);
    }
    record_put_count(out, 1); /* colours of clothes */
    writer_u32(out, 1);
}

static void write_template(struct writer *out, uint32_t icon)
{
    static const uint32_t attributes[] = {70, 70, 70, 70, 25, 25};
    static const uint32_t trained[] = {SKILL_MELEE_DEFENCE, SKILL_JUMP, SKILL_RUN,
                                       SKILL_LIGHT_WEAPONS};
    record_put_short_text(out, "Wayfarer");
    writer_u32(out, icon);
    writer_u32(out, 1); /* a title */
    writer_u32s(out, attributes, COUNT_OF(attributes));
    record_put_count(out, COUNT_OF(trained));
    writer_u32s(out, trained, COUNT_OF(trained));
    record_put_count(out, 0); /* specialised skills */
}

static void write_table_head(struct writer *out, size_t count)
{
    writer_u8(out, 1); /* which size of hash table */
    record_put_count(out, count);
}

static void write_heritage(struct writer *out, const struct theme *theme,
                           const struct weenie *player, const struct looks *looks)
{
    static const char *const sexes[] = {"Male", "Female"};
    record_put_short_text(out, "Human");
    writer_u32s(
        out,
        (uint32_t[]){player->icon, player->setup, PROBE_SETUP_ID, ATTRIBUTE_CREDITS, SKILL_CREDITS},
        5);
    record_put_count(out, 1); /* it starts in that area, and no other */
    writer_u32(out, 0);
    record_put_count(out, 0);
    record_put_count(out, 0); /* skills at a cost of its own */
    record_put_count(out, 1);
    write_template(out, player->icon);
    write_table_head(out, COUNT_OF(sexes));
    for (uint32_t i = 0; i < COUNT_OF(sexes); i++) {
        writer_u32(out, i + 1);
        write_sex(out, theme, player, looks, sexes[i]);
    }
}

void chargen_write(struct theme *theme, const struct weenie *player, const struct chargen *chargen)
{
    struct builder *builder = theme->builder;
    struct looks looks = {.skins = dyes_make(builder, skin_colours, SHADES),
                          .clothes = chargen->clothes};
    for (size_t i = 0; i < SHADES; i++) {
        looks.hair[i] = dyes_make(builder, &hair_colours[i], 1);
        looks.eyes[i] = dye_make(builder, eye_colours[i]);
    }
    material_surface(theme, SMILE);

    struct writer *out = record_begin_at(builder, DAT_PORTAL, DAT_CHARGEN_ID);
    writer_u32(out, DAT_CHARGEN_ID);
    record_put_count(out, 1); /* a start area of one position */
    record_put_short_text(out, chargen->start_name);
    record_put_count(out, 1);
    writer_u32(out, builder->world->start.cell);
    record_put_frame(out, &builder->world->start.frame);

    write_table_head(out, chargen->heritage_count);
    for (uint32_t heritage = 1; heritage <= chargen->heritage_count; heritage++) {
        writer_u32(out, heritage);
        write_heritage(out, theme, player, &looks);
    }
    record_end(builder);
}
