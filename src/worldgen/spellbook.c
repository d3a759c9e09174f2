/*
 * Spells, guessed from their rows, and what they are cast with. A row says what a spell does. Its
 * school and whom it is for follow from that, and its level from the numeral in its name.
 *
 *     components:  u16 count | u16 buckets | each: u32 id, name, u32 category, icon, type, gesture,
 *                  f32 seconds, word, f32 chance of burning
 *     their map:   four of (u8 numbering | count | entries); the first is of (u32 id, u32 class)
 */
#include "worldgen/spellbook_local.h"

#include <string.h>

#include "base/random.h"
#include "game/motion.h"
#include "game/object.h"

#define COMPONENT_TABLE_ID 0x0E00000FU
#define COMPONENT_MAP_ID   0x27000002U

#define PROJECTILE_RANGE_METRES 75.0f
#define TOUCH_RANGE_METRES      30.0f
#define BLESSING_SECONDS        1800.0
#define CURSE_SECONDS           60.0 /* for each level; also how long a summoned portal stays */

enum {
    NETHER_ELEMENT = 0x400,
    FIRST_OWN_CATEGORY = 1000, /* above those to which ACE gives a meaning */
    OWN_CATEGORIES = 60000,
    LEVEL_COUNT = 8,
    MANA_PER_LEVEL = 10,
    PLAY_BLESSED = 0x06,
    PLAY_CURSED = 0x07,
    FIRST_UNUSED_CLASS = 899000,
};

enum component_type {
    SCARAB = 1,
    HERB,
    POWDER,
    POTION,
    TALISMAN,
    TAPER,
};

/* Where each type's numbers begin. Odd ones of every type follow the tapers. */
static const uint32_t first_components[] = {[SCARAB] = 1, 7, 25, 37, 49, 63};

static const struct level {
    const char *numeral;
    uint32_t power, scarab;
} levels[LEVEL_COUNT] = {{" I", 1, 1},   {" II", 50, 2},  {" III", 100, 3},   {" IV", 150, 4},
                         {" V", 200, 5}, {" VI", 250, 6}, {" VII", 300, 112}, {" VIII", 400, 193}};

static uint32_t level_of(const char *name, uint32_t usual_level)
{
    const char *last_word = strrchr(name, ' ');
    for (uint32_t i = 0; last_word && i < LEVEL_COUNT; i++)
        if (strcmp(last_word, levels[i].numeral) == 0)
            return i + 1;
    return strstr(name, "Incantation of") ? LEVEL_COUNT : usual_level;
}

static bool is_projectile(enum spell_kind kind)
{
    return kind == SPELL_PROJECTILE || kind == SPELL_LIFE_PROJECTILE ||
           kind == SPELL_ENCHANTING_PROJECTILE;
}

static bool is_portal_magic(enum spell_kind kind)
{
    return kind >= SPELL_PORTAL_LINK && kind <= SPELL_PORTAL_SENDING;
}

/* Of a creature's real-valued properties, these say how much of an element's damage it takes. */
static bool changes_resistance(const struct spell_row *row)
{
    return row->stat_type & STAT_REAL && row->stat_key >= 64 && row->stat_key <= 75;
}

/* And these, how fast its health, stamina and mana return. */
static bool changes_recovery(const struct spell_row *row)
{
    return row->stat_type & STAT_REAL && row->stat_key >= 3 && row->stat_key <= 5;
}

static enum school school_of(const struct spell_row *row)
{
    if (row->element == NETHER_ELEMENT)
        return VOID_MAGIC;
    if (row->kind == SPELL_PROJECTILE)
        return WAR_MAGIC;
    if (row->stat_type & (STAT_ATTRIBUTE | STAT_SKILL) && row->id != VITAE_SPELL)
        return CREATURE_MAGIC;
    bool changes_item = row->stat_type & (STAT_INTEGER | STAT_REAL) && !changes_resistance(row) &&
                        !changes_recovery(row);
    return changes_item || is_portal_magic(row->kind) ? ITEM_MAGIC : LIFE_MAGIC;
}

static bool is_beneficial(const struct spell_row *row)
{
    if (is_projectile(row->kind) || row->element)
        return false;
    if (row->kind == SPELL_TRANSFER)
        return !strstr(row->name, "Drain");
    if (row->kind != SPELL_ENCHANTMENT && row->kind != SPELL_BOOST)
        return true;
    if (row->stat_type & STAT_BENEFICIAL)
        return true;
    if (row->stat_type & STAT_MULTIPLIED)
        return changes_resistance(row) == (row->amount < 1);
    return row->amount >= 0;
}

/* One for each stat and direction, so that a stronger spell takes the place of a weaker one. */
static uint32_t category_of(const struct spell_row *row, bool beneficial)
{
    uint32_t kind = 0;
    while (kind < 8 && !(row->stat_type & 1U << kind))
        kind++;
    return FIRST_OWN_CATEGORY + ((row->stat_key * 9 + kind) * 2 + beneficial) % OWN_CATEGORIES;
}

/* An item's armour level, or how well it stands up to one element. */
static bool changes_armour(const struct spell_row *row)
{
    if (row->stat_type & STAT_INTEGER)
        return row->stat_key == 28;
    return (row->stat_key >= 13 && row->stat_key <= 19) || row->stat_key == 165;
}

static bool changes_lock(const struct spell_row *row)
{
    return row->stat_type & STAT_INTEGER && row->stat_key == 38;
}

/* ACE knows only certain sets of types, and refuses an item spell that has another. */
static uint32_t target_types_of(const struct spell *spell, const struct spell_row *row)
{
    if (spell->kind == SPELL_PORTAL_LINK)
        return strstr(spell->name, "Lifestone") ? ITEM_LIFESTONE : ITEM_PORTAL;
    if (spell->school != ITEM_MAGIC || spell->kind != SPELL_ENCHANTMENT ||
        spell->flags & SPELL_ON_SELF)
        return ITEM_CREATURE;
    if (changes_lock(row))
        return ITEM_MISCELLANEOUS | ITEM_CONTAINER;
    return changes_armour(row) ? ITEM_ARMOUR | ITEM_CLOTHING
                               : ITEM_MELEE_WEAPON | ITEM_MISSILE_WEAPON | ITEM_CASTER;
}

/* A scarab gives the level and the talisman the gesture: the first is that for oneself. */
static void choose_components(struct spell *spell, uint32_t level)
{
    struct random random = random_stream(0, spell->category + spell->school);
    spell->components[0] = levels[level - 1].scarab;
    for (enum component_type type = HERB; type < TALISMAN; type++)
        spell->components[type - 1] =
            first_components[type] +
            random_below(&random, first_components[type + 1] - first_components[type]);
    spell->components[TALISMAN - 1] = first_components[TALISMAN] + !(spell->flags & SPELL_ON_SELF);
}

static struct spell spell_of(const struct spell_row *row, uint32_t usual_level)
{
    if (row->id == VITAE_SPELL)
        return vitae_spell;
    uint32_t level = level_of(row->name, usual_level);
    bool beneficial = is_beneficial(row), flies = is_projectile(row->kind);
    bool on_self = strstr(row->name, " Self") || strstr(row->name, "Recall") ||
                   row->kind == SPELL_PORTAL_SUMMON;
    struct spell spell = {
        .id = row->id,
        .name = row->name,
        .school = school_of(row),
        .kind = row->kind,
        .flags = (beneficial ? SPELL_BENEFICIAL : SPELL_RESISTIBLE | SPELL_HOSTILE) |
                 (on_self ? SPELL_ON_SELF : 0) | (flies ? SPELL_FLIES : 0),
        .category = category_of(row, beneficial),
        .mana = level * MANA_PER_LEVEL,
        .power = levels[level - 1].power,
        .range_metres = on_self ? 0
                        : flies ? PROJECTILE_RANGE_METRES
                                : TOUCH_RANGE_METRES,
        .seconds =
            beneficial && row->kind == SPELL_ENCHANTMENT ? BLESSING_SECONDS : CURSE_SECONDS * level,
        .effect = flies        ? 0
                  : beneficial ? PLAY_BLESSED
                               : PLAY_CURSED,
    };
    spell.target_types = target_types_of(&spell, row);
    choose_components(&spell, level);
    return spell;
}

static enum component_type component_type_of(uint32_t id)
{
    for (size_t i = 0; i < LEVEL_COUNT; i++)
        if (id == levels[i].scarab)
            return SCARAB;
    enum component_type type = TAPER;
    while (id < first_components[type])
        type--;
    return type;
}

static uint32_t gesture_of(uint32_t id, enum component_type type)
{
    if (type == TALISMAN)
        return id == first_components[TALISMAN] ? MOTION_CAST_AT_SELF : MOTION_CAST_AT_OTHER;
    return type == SCARAB && id != levels[0].scarab ? MOTION_WIND_UP : 0;
}

/* ACE throws on one that a formula has and the table lacks. */
static bool is_listed(uint32_t id, const uint32_t *classes)
{
    return classes[id] || component_type_of(id) != TAPER;
}

static void write_components(struct builder *builder, const uint32_t *classes)
{
    static const char *const words[] = {"Ora", "Lun", "Tevi", "Mab", "Issa", "Dorn", "Quel"};
    int count = 0;
    for (uint32_t id = 1; id <= LAST_COMPONENT; id++)
        count += is_listed(id, classes);
    struct writer *out = record_begin_at(builder, DAT_PORTAL, COMPONENT_TABLE_ID);
    writer_u16(out, (uint16_t)count);
    writer_u16(out, LAST_COMPONENT + 1);
    for (uint32_t id = 1; id <= LAST_COMPONENT; id++) {
        if (!is_listed(id, classes))
            continue;
        enum component_type type = component_type_of(id);
        writer_u32(out, id);
        record_put_scrambled_text(out, "Component");
        writer_u32s(out, (uint32_t[]){type - 1, builder->icon, type, gesture_of(id, type)}, 4);
        writer_f32(out, 0);
        record_put_scrambled_text(out, words[id % COUNT_OF(words)]);
        writer_f32(out, 1);
    }
    record_end(builder);
}

/* ACE complains of a listed one that has no class, and stops if two have the same. So each of those
 * gets one of its own that no world has. */
static void write_component_map(struct builder *builder, const uint32_t *classes)
{
    size_t count = 0;
    for (uint32_t id = 1; id <= LAST_COMPONENT; id++)
        count += is_listed(id, classes);
    struct writer *out = record_begin_at(builder, DAT_PORTAL, COMPONENT_MAP_ID);
    writer_u8(out, 0);
    record_put_count(out, count);
    for (uint32_t id = 1; id <= LAST_COMPONENT; id++)
        if (is_listed(id, classes))
            writer_u32s(out, (uint32_t[]){id, classes[id] ? classes[id] : FIRST_UNUSED_CLASS + id},
                        2);
    writer_zeros(out, 6);
    record_end(builder);
}

void spellbook_write(struct builder *builder, const struct spell_row *rows, size_t count,
                     const uint32_t classes[LAST_COMPONENT + 1], uint32_t usual_level)
{
    struct spell *spells = heap_allocate(NULL, count + 1, sizeof *spells);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (rows[i].id - 1 < SPELL_ID_LIMIT - 1) /* the wire has 16 bits for it */
            spells[kept++] = spell_of(&rows[i], usual_level);
    spell_table_write(builder, spells, kept);
    heap_free(spells);
    write_components(builder, classes);
    write_component_map(builder, classes);
}
