/* The vitals, skill, experience, spell and combat tables: the least that ACE plays with. */
#include "worldgen/rules_local.h"

#include <string.h>

#include "dat/record.h"
#include "game/motion.h"

#define EXPERIENCE_TABLE_ID 0x0E000018U

enum attribute {
    STRENGTH = 1,
    ENDURANCE,
    QUICKNESS,
    COORDINATION,
    FOCUS,
    SELF,
};

enum {
    TRAINING_CREDITS = 4,
    HASH_BUCKETS = 64, /* above every skill's id, so that their order is also their buckets' */
    TOP_LEVEL = 275,
    PUNCH = 1,
    KICK = 8,
};

static const struct world_spell spells[] = {{VITAE_SPELL, "Vitae"}};

static const struct skill_rule {
    enum skill id;
    const char *name;
    enum attribute first, second;
    uint32_t divisor;
} skills[] = {
    {SKILL_MELEE_DEFENCE, "Melee Defense", QUICKNESS, COORDINATION, 3},
    {SKILL_JUMP, "Jump", STRENGTH, COORDINATION, 2},
    {SKILL_RUN, "Run", QUICKNESS, 0, 1},
    {SKILL_LIGHT_WEAPONS, "Light Weapons", STRENGTH, COORDINATION, 3},
};

static void write_formula(struct writer *out, uint32_t first, uint32_t second, uint32_t divisor)
{
    record_put_ids(out, (uint32_t[]){0, 1, second != 0, divisor, first, second}, 6);
}

static void write_vitals(struct builder *builder)
{
    struct writer *out = record_begin_at(builder, DAT_PORTAL, DAT_VITALS_ID);
    write_formula(out, ENDURANCE, 0, 2);
    write_formula(out, ENDURANCE, 0, 1);
    write_formula(out, SELF, 0, 1);
    record_end(builder);
}

static void write_skills(struct builder *builder)
{
    struct writer *out = record_begin_at(builder, DAT_PORTAL, DAT_SKILL_TABLE_ID);
    writer_u16(out, COUNT_OF(skills));
    writer_u16(out, HASH_BUCKETS);
    for (const struct skill_rule *skill = skills; skill < skills + COUNT_OF(skills); skill++) {
        writer_u32(out, skill->id);
        record_put_padded_text(out, skill->name); /* its description */
        record_put_padded_text(out, skill->name);
        writer_u32(out, builder->icon);
        writer_u32(out, TRAINING_CREDITS);
        writer_u32(out, 2 * TRAINING_CREDITS);
        writer_u32(out, 1); /* its category */
        writer_u32(out, 1); /* may be chosen at creation */
        writer_u32(out, 1); /* may be used untrained */
        write_formula(out, skill->first, skill->second, skill->divisor);
        for (int i = 0; i < 3; i++) /* limits on learning by use */
            writer_f64(out, 1);
    }
    record_end(builder);
}

/* Rank 5 comes to 526, which ACE takes to be the cost of a skill trained at creation. */
static uint32_t rank_experience(uint32_t rank)
{
    return 21 * rank * rank + (rank > 0);
}

static void write_experience(struct builder *builder)
{
    static const uint32_t top_ranks[] = {190, 196, 208, 226}; /* attributes, vitals, skills twice */
    struct writer *out = record_begin_at(builder, DAT_PORTAL, EXPERIENCE_TABLE_ID);
    record_put_ids(out, top_ranks, COUNT_OF(top_ranks));
    writer_u32(out, TOP_LEVEL);
    for (size_t i = 0; i < COUNT_OF(top_ranks); i++)
        for (uint32_t rank = 0; rank <= top_ranks[i]; rank++)
            writer_u32(out, rank_experience(rank));
    for (uint64_t level = 0; level <= TOP_LEVEL; level++)
        writer_u64(out, level * (level - 1) * 500);
    for (uint32_t level = 0; level <= TOP_LEVEL; level++) /* skill credits */
        writer_u32(out, level > 1);
    record_end(builder);
}

static void write_spell_text(struct writer *out, const char *text)
{
    writer_u16(out, (uint16_t)strlen(text));
    for (; *text; text++)
        writer_u8(out, (uint8_t)(*text << 4 | *text >> 4));
    writer_align(out);
}

/* Vitae is the penalty that ACE puts on a player who dies. */
static void write_spells(struct builder *builder)
{
    enum {
        LIFE_MAGIC = 2,
        VITAE_CATEGORY = 204,
        ENCHANTMENT = 1
    };
    struct writer *out = record_begin_at(builder, DAT_PORTAL, SPELL_TABLE_ID);
    writer_u16(out, 1);
    writer_u16(out, HASH_BUCKETS);
    writer_u32(out, VITAE_SPELL);
    write_spell_text(out, spells[0].name);
    write_spell_text(out, "Death has weakened you.");
    record_put_ids(out, (uint32_t[]){LIFE_MAGIC, builder->icon, VITAE_CATEGORY}, 3);
    writer_zeros(out, 8 * sizeof(uint32_t)); /* no flags, cost, range or power */
    writer_u32(out, ENCHANTMENT);
    writer_u32(out, VITAE_SPELL);
    writer_f64(out, -1);                      /* it does not run out */
    writer_zeros(out, 19 * sizeof(uint32_t)); /* no decay, components, effects or target */
    writer_u16(out, 0);                       /* no spell sets */
    writer_u16(out, HASH_BUCKETS);
    record_end(builder);
    builder->world->spells = spells;
    builder->world->spell_count = COUNT_OF(spells);
}

void rules_write(struct builder *builder)
{
    write_vitals(builder);
    write_skills(builder);
    write_experience(builder);
    write_spells(builder);
}

uint32_t combat_table_make(struct builder *builder)
{
    static const uint32_t attacks[] = {MOTION_ATTACK_HIGH, MOTION_ATTACK_MEDIUM, MOTION_ATTACK_LOW};
    struct writer *out = record_begin(builder, RECORD_COMBAT_TABLE);
    writer_u32(out, 2 * COUNT_OF(attacks));
    for (uint32_t i = 0; i < COUNT_OF(attacks); i++) {
        /* stance, height, kind of blow, least skill, motion */
        record_put_ids(out, (uint32_t[]){STANCE_HAND_COMBAT, i + 1, PUNCH, 0, attacks[i]}, 5);
        record_put_ids(out, (uint32_t[]){STANCE_HAND_COMBAT, i + 1, KICK, 0, attacks[i]}, 5);
    }
    return record_end(builder);
}
