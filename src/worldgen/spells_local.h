/* The spell table: what ACE needs of a spell beyond its row in the database. */
#pragma once

#include "worldgen/builder_local.h"

enum school {
    WAR_MAGIC = 1,
    LIFE_MAGIC,
    ITEM_MAGIC,
    CREATURE_MAGIC,
    VOID_MAGIC,
};

enum spell_kind {
    SPELL_ENCHANTMENT = 1,
    SPELL_PROJECTILE,
    SPELL_BOOST,
    SPELL_TRANSFER,
    SPELL_PORTAL_LINK,
    SPELL_PORTAL_RECALL,
    SPELL_PORTAL_SUMMON,
    SPELL_PORTAL_SENDING,
    SPELL_DISPEL,
    SPELL_LIFE_PROJECTILE,
    SPELL_ENCHANTING_PROJECTILE = 15,
};

enum spell_flag {
    SPELL_RESISTIBLE = 0x1,
    SPELL_HOSTILE = 0x2,
    SPELL_BENEFICIAL = 0x4,
    SPELL_ON_SELF = 0x8,
    SPELL_FLIES = 0x100,
};

enum {
    SPELL_COMPONENTS = 8,
    SPELL_ID_LIMIT = 0x10000,
};

struct spell {
    uint32_t id;
    const char *name; /* ASCII */
    enum school school;
    enum spell_kind kind;
    uint32_t flags;
    uint32_t category; /* of enchantments that do not add up, only the most powerful counts */
    uint32_t mana, power;
    float range_metres;
    double seconds;                        /* of an enchantment or a portal; -1: for ever */
    uint32_t components[SPELL_COMPONENTS]; /* 0 after the last */
    uint32_t effect;                       /* played on the target */
    uint32_t target_types;                 /* enum item_type */
};

/* The penalty that ACE puts on a player who dies. */
extern const struct spell vitae_spell;

/* The spells are in rising order of id. */
void spell_table_write(struct builder *builder, const struct spell *spells, size_t count);
