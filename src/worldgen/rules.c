/* The vitals, skill and experience tables. */
#include "worldgen/rules_local.h"

#include "dat/record.h"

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
};

/* All but the retired ones, which ACE adds itself. */
static const struct skill_rule {
    uint32_t id;
    const char *name;
    enum attribute first, second;
    uint32_t divisor;
} skills[] = {
    {SKILL_MELEE_DEFENCE, "Melee Defense", QUICKNESS, COORDINATION, 3},
    {7, "Missile Defense", QUICKNESS, COORDINATION, 5},
    {14, "Arcane Lore", FOCUS, 0, 3},
    {15, "Magic Defense", SELF, FOCUS, 7},
    {16, "Mana Conversion", FOCUS, SELF, 6},
    {18, "Item Tinkering", FOCUS, COORDINATION, 2},
    {19, "Assess Person", 0, 0, 1},
    {20, "Deception", 0, 0, 1},
    {21, "Healing", FOCUS, COORDINATION, 3},
    {SKILL_JUMP, "Jump", STRENGTH, COORDINATION, 2},
    {23, "Lockpick", COORDINATION, FOCUS, 3},
    {SKILL_RUN, "Run", QUICKNESS, 0, 1},
    {27, "Assess Creature", 0, 0, 1},
    {28, "Weapon Tinkering", FOCUS, STRENGTH, 2},
    {29, "Armor Tinkering", FOCUS, ENDURANCE, 2},
    {30, "Magic Item Tinkering", FOCUS, 0, 1},
    {31, "Creature Enchantment", FOCUS, SELF, 4},
    {32, "Item Enchantment", FOCUS, SELF, 4},
    {33, "Life Magic", FOCUS, SELF, 4},
    {34, "War Magic", FOCUS, SELF, 4},
    {35, "Leadership", 0, 0, 1},
    {36, "Loyalty", 0, 0, 1},
    {37, "Fletching", COORDINATION, FOCUS, 3},
    {38, "Alchemy", COORDINATION, FOCUS, 3},
    {39, "Cooking", COORDINATION, FOCUS, 3},
    {40, "Salvaging", 0, 0, 1},
    {41, "Two Handed Combat", STRENGTH, COORDINATION, 3},
    {43, "Void Magic", FOCUS, SELF, 4},
    {44, "Heavy Weapons", STRENGTH, COORDINATION, 3},
    {SKILL_LIGHT_WEAPONS, "Light Weapons", STRENGTH, COORDINATION, 3},
    {46, "Finesse Weapons", QUICKNESS, COORDINATION, 3},
    {47, "Missile Weapons", COORDINATION, 0, 2},
    {48, "Shield", STRENGTH, COORDINATION, 2},
    {49, "Dual Wield", COORDINATION, COORDINATION, 3},
    {50, "Recklessness", STRENGTH, QUICKNESS, 3},
    {51, "Sneak Attack", COORDINATION, QUICKNESS, 3},
    {52, "Dirty Fighting", STRENGTH, COORDINATION, 3},
    {54, "Summoning", ENDURANCE, SELF, 3},
};

static void write_formula(struct writer *out, uint32_t first, uint32_t second, uint32_t divisor)
{
    writer_u32s(out, (uint32_t[]){0, first != 0, second != 0, divisor, first, second}, 6);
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
        writer_padded_text(out, skill->name); /* its description */
        writer_padded_text(out, skill->name);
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

static uint64_t level_experience(uint64_t level, enum levelling levelling)
{
    if (levelling == QUICK_LEVELS || level < 2)
        return level * (level - 1) * 500;
    uint64_t square = (level + 5) * (level + 5);
    return (square * square * (level + 5) - 7776) / 9;
}

static void write_experience(struct builder *builder, enum levelling levelling)
{
    static const uint32_t top_ranks[] = {190, 196, 208, 226}; /* attributes, vitals, skills twice */
    struct writer *out = record_begin_at(builder, DAT_PORTAL, EXPERIENCE_TABLE_ID);
    writer_u32s(out, top_ranks, COUNT_OF(top_ranks));
    writer_u32(out, TOP_LEVEL);
    for (size_t i = 0; i < COUNT_OF(top_ranks); i++)
        for (uint32_t rank = 0; rank <= top_ranks[i]; rank++)
            writer_u32(out, rank_experience(rank));
    for (uint64_t level = 0; level <= TOP_LEVEL; level++)
        writer_u64(out, level_experience(level, levelling));
    for (uint32_t level = 0; level <= TOP_LEVEL; level++) /* skill credits */
        writer_u32(out, level > 1);
    record_end(builder);
}

void rules_write(struct builder *builder, enum levelling levelling)
{
    write_vitals(builder);
    write_skills(builder);
    write_experience(builder, levelling);
}
