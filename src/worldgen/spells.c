/*
 * Encodes the spell table.
 *
 *     table:  u16 count | u16 buckets | (u32 id, spell) each | u16 sets | u16 buckets
 *     spell:  name | text | u32 school, icon, category, flags, mana | f32 range, range by skill |
 *             u32 power | f32 economy | u32 formula version | f32 burn | u32 kind, id |
 *             f64 seconds, if it lasts | 2 f32 decay, if an enchantment | u32 component x 8 |
 *             u32 caster, target, fizzle effect | f64 | f32 | u32 order, target types, mana each
 */
#include "worldgen/spells_local.h"

#define COMPONENT_BURN_CHANCE 0.05f

enum {
    VITAE_CATEGORY = 204
};

const struct spell vitae_spell = {.id = VITAE_SPELL,
                                  .name = "Vitae",
                                  .school = LIFE_MAGIC,
                                  .kind = SPELL_ENCHANTMENT,
                                  .category = VITAE_CATEGORY,
                                  .seconds = -1};

/* Weinberger's hash, as in ELF symbol tables. */
static uint32_t hash_text(const char *text)
{
    uint32_t hash = 0;
    for (; *text; text++) {
        hash = (hash << 4) + (uint8_t)*text;
        hash = (hash ^ (hash & 0xF0000000) >> 24) & 0x0FFFFFFF;
    }
    return hash;
}

/* Components are hidden behind a key that comes from the name and the text, which is empty. */
static void write_components(struct writer *out, const struct spell *spell)
{
    for (size_t i = 0; i < SPELL_COMPONENTS; i++)
        writer_u32(out, spell->components[i] ? spell->components[i] + hash_text(spell->name) : 0);
}

static void write_spell(struct writer *out, const struct spell *spell, uint32_t icon)
{
    writer_u32(out, spell->id);
    record_put_scrambled_text(out, spell->name);
    record_put_scrambled_text(out, "");
    writer_u32s(out, (uint32_t[]){spell->school, icon, spell->category, spell->flags, spell->mana},
                5);
    writer_f32(out, spell->range_metres);
    writer_f32(out, 0);
    writer_u32(out, spell->power);
    writer_f32(out, 1);
    writer_u32(out, 0); /* every account has the same formula */
    writer_f32(out, COMPONENT_BURN_CHANCE);
    writer_u32(out, spell->kind);
    writer_u32(out, spell->id);
    if (spell->kind == SPELL_ENCHANTMENT || spell->kind == SPELL_PORTAL_SUMMON)
        writer_f64(out, spell->seconds);
    if (spell->kind == SPELL_ENCHANTMENT)
        writer_zeros(out, 2 * sizeof(float));
    write_components(out, spell);
    writer_u32s(out, (uint32_t[]){0, spell->effect, 0}, 3);
    writer_zeros(out, sizeof(double) + sizeof(float));
    writer_u32s(out, (uint32_t[]){spell->id, spell->target_types, 0}, 3);
}

void spell_table_write(struct builder *builder, const struct spell *spells, size_t count)
{
    struct writer *out = record_begin_at(builder, DAT_PORTAL, SPELL_TABLE_ID);
    writer_u16(out, (uint16_t)count);
    writer_u16(out, SPELL_ID_LIMIT - 1); /* so that the order of ids is also their buckets' */
    for (size_t i = 0; i < count; i++)
        write_spell(out, &spells[i], builder->icon);
    writer_u16(out, 0);
    writer_u16(out, 1);
    record_end(builder);
}
