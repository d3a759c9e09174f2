/* The layouts of a character's properties and abilities: one at a time, or all at world entry. */
#include "protocol/codec_local.h"

enum {
    VECTOR_ATTRIBUTES = 0x1,
    VECTOR_SKILLS = 0x2,
    VECTOR_SPELLS = 0x100,
    VECTOR_ENCHANTMENTS = 0x200,
    ALL_ATTRIBUTES_AND_VITALS = 0x1FF,
};

enum {
    OPTION_SHORTCUTS = 0x1,
    OPTION_COMPONENTS = 0x8,
    OPTION_SPELL_FILTERS = 0x20,
    OPTION_SECOND_OPTIONS = 0x40,
    OPTION_WINDOW_LAYOUT = 0x200,
    OPTION_SPELL_BARS = 0x400,
    SPELL_BAR_COUNT = 8,
    EVERY_SPELL_SHOWN = 0x3FFF,
};

/* PlayerDescription's tables, in wire order. */
static const struct {
    enum property_kind kind;
    uint32_t flag;
    const char *name;
} tables[PROPERTY_KIND_COUNT] = {
    {PROPERTY_INTEGER, 0x01, "integers"}, {PROPERTY_LONG, 0x80, "longs"},
    {PROPERTY_BOOLEAN, 0x02, "booleans"}, {PROPERTY_REAL, 0x04, "reals"},
    {PROPERTY_TEXT, 0x10, "texts"},       {PROPERTY_DATA_ID, 0x08, "data_ids"},
    {PROPERTY_GUID, 0x40, "guids"},       {PROPERTY_POSITION, 0x20, "positions"},
};

static void property_value(struct codec *codec, enum property_kind kind, struct property *property)
{
    if (kind == PROPERTY_LONG) {
        codec_i64(codec, "value", &property->integer);
    } else if (kind == PROPERTY_REAL) {
        codec_any_f64(codec, "value", &property->real);
    } else if (kind == PROPERTY_TEXT) {
        codec_text(codec, "value", &property->text);
    } else if (kind == PROPERTY_POSITION) {
        codec_position(codec, "value", &property->position);
    } else {
        uint32_t word = codec_word(codec, (uint32_t)property->integer);
        if (codec_reads(codec))
            property->integer = kind == PROPERTY_INTEGER ? (int64_t)(int32_t)word : word;
        codec_note(codec, "value", kind >= PROPERTY_DATA_ID ? FIELD_ID : FIELD_INTEGER,
                   property->integer);
    }
}

/* The opcodes come in pairs, own and public, in the order of enum property_kind. */
LAYOUT(property)
{
    struct property_update *update = &message->property;
    enum property_kind kind = (message->type - MESSAGE_OWN_INTEGER) / 2;
    bool public = (message->type - MESSAGE_OWN_INTEGER) % 2;
    codec_u8(codec, "counter", &update->counter);
    if (public && kind != PROPERTY_TEXT)
        codec_id(codec, "guid", &update->guid);
    codec_u32(codec, "key", &update->property.key);
    if (public && kind == PROPERTY_TEXT)
        codec_id(codec, "guid", &update->guid);
    if (kind == PROPERTY_TEXT)
        codec_align(codec);
    property_value(codec, kind, &update->property);
}

static void attribute(struct codec *codec, struct aptitude *ability)
{
    codec_u32(codec, "ranks", &ability->ranks);
    codec_u32(codec, "base", &ability->base);
    codec_u32(codec, "experience", &ability->experience);
}

static void vital(struct codec *codec, struct aptitude *ability)
{
    attribute(codec, ability);
    codec_u32(codec, "current", &ability->current);
}

static void skill(struct codec *codec, struct aptitude *ability)
{
    codec_begin(codec, "skill");
    codec_u32(codec, "id", &ability->id);
    uint32_t ranks = codec_word(codec, 1U << 16 | ability->ranks) & 0xFFFF;
    if (codec_reads(codec))
        ability->ranks = ranks;
    codec_note(codec, "ranks", FIELD_INTEGER, ranks);
    codec_u32(codec, "state", &ability->state);
    codec_u32(codec, "experience", &ability->experience);
    codec_u32(codec, "base", &ability->base);
    codec_skip(codec, 12); /* how hard its last use was, and when */
    codec_end(codec);
}

static struct aptitude *ability_heading(struct codec *codec, struct ability_update *update)
{
    codec_u8(codec, "counter", &update->counter);
    codec_u32(codec, "id", &update->ability.id);
    return &update->ability;
}

LAYOUT(ability_skill)
{
    codec_u8(codec, "counter", &message->ability.counter);
    skill(codec, &message->ability.ability);
}

LAYOUT(ability_attribute)
{
    attribute(codec, ability_heading(codec, &message->ability));
}

LAYOUT(ability_vital)
{
    vital(codec, ability_heading(codec, &message->ability));
}

LAYOUT(ability_level)
{
    codec_u32(codec, "current", &ability_heading(codec, &message->ability)->current);
}

static void properties(struct codec *codec, struct player_description *player)
{
    uint32_t flags = 0;
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        flags |= player->properties[tables[i].kind].count ? tables[i].flag : 0;
    flags = codec_word(codec, flags);
    codec_u32(codec, "weenie_type", &player->weenie_type);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (!(flags & tables[i].flag))
            continue;
        struct property_table *table = &player->properties[tables[i].kind];
        table->count = codec_table_count(codec, table->count, 8);
        struct property *entries =
            codec_items(codec, tables[i].name, table->entries, table->count, sizeof *entries);
        table->entries = entries;
        for (size_t j = 0; j < table->count; j++) {
            codec_begin(codec, "property");
            codec_u32(codec, "key", &entries[j].key);
            property_value(codec, tables[i].kind, &entries[j]);
            codec_end(codec);
        }
        codec_end(codec);
    }
}

static void attributes_and_vitals(struct codec *codec, struct player_description *player)
{
    static const char *const names[ATTRIBUTE_COUNT + (int)VITAL_COUNT] = {
        "strength", "endurance", "quickness", "coordination", "focus",
        "self",     "health",    "stamina",   "mana",
    };
    uint32_t mask = codec_word(codec, ALL_ATTRIBUTES_AND_VITALS);
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        if (!(mask >> i & 1))
            continue;
        codec_begin(codec, names[i]);
        if (i < ATTRIBUTE_COUNT) {
            player->attributes[i].id = i + 1;
            attribute(codec, &player->attributes[i]);
        } else {
            player->vitals[i - ATTRIBUTE_COUNT].id = 2 * (i - ATTRIBUTE_COUNT) + 1;
            vital(codec, &player->vitals[i - ATTRIBUTE_COUNT]);
        }
        codec_end(codec);
    }
}

static void skip_list(struct codec *codec, size_t item_size)
{
    codec_skip(codec, codec_list_count(codec, 0, item_size) * item_size);
}

static void skip_table(struct codec *codec, size_t item_size)
{
    codec_skip(codec, codec_table_count(codec, 0, item_size) * item_size);
}

static void abilities(struct codec *codec, struct player_description *player)
{
    uint32_t flags =
        codec_word(codec, VECTOR_ATTRIBUTES | VECTOR_SKILLS | VECTOR_SPELLS | VECTOR_ENCHANTMENTS);
    codec_word(codec, 1); /* it has health */
    if (flags & VECTOR_ATTRIBUTES)
        attributes_and_vitals(codec, player);
    if (flags & VECTOR_SKILLS) {
        player->skill_count = codec_table_count(codec, player->skill_count, 32);
        CODEC_EACH(codec, "skills", player->skills, player->skill_count, skill);
    }
    if (flags & VECTOR_SPELLS)
        codec_spellbook(codec, &player->spells);
    if (flags & VECTOR_ENCHANTMENTS)
        codec_enchantment_groups(codec, player->enchantments);
}

/* False if a window layout follows, which has no length and so hides all that comes after it. */
static bool options(struct codec *codec, struct player_description *player)
{
    uint32_t flags =
        codec_word(codec, OPTION_SPELL_FILTERS | OPTION_SECOND_OPTIONS | OPTION_SPELL_BARS);
    codec_id(codec, "options", &player->options);
    if (flags & OPTION_SHORTCUTS)
        skip_list(codec, 12);
    for (int bars = flags & OPTION_SPELL_BARS ? SPELL_BAR_COUNT : 1; bars > 0; bars--)
        skip_list(codec, 4);
    if (flags & OPTION_COMPONENTS)
        skip_table(codec, 8);
    codec_word(codec, EVERY_SPELL_SHOWN);
    if (flags & OPTION_SECOND_OPTIONS)
        codec_id(codec, "second_options", &player->second_options);
    return !(flags & OPTION_WINDOW_LAYOUT);
}

static void packed_item(struct codec *codec, struct item *item)
{
    codec_begin(codec, "item");
    codec_id(codec, "guid", &item->guid);
    codec_u32(codec, "kind", &item->kind);
    codec_end(codec);
}

static void equipped_item(struct codec *codec, struct item *item)
{
    codec_begin(codec, "item");
    codec_id(codec, "guid", &item->guid);
    codec_id(codec, "location", &item->location);
    codec_id(codec, "priority", &item->priority);
    codec_end(codec);
}

LAYOUT(player)
{
    struct player_description *player = &message->player;
    properties(codec, player);
    abilities(codec, player);
    if (!options(codec, player))
        return;
    player->packed_count = codec_list_count(codec, player->packed_count, 8);
    CODEC_EACH(codec, "packed", player->packed, player->packed_count, packed_item);
    player->equipped_count = codec_list_count(codec, player->equipped_count, 12);
    CODEC_EACH(codec, "equipped", player->equipped, player->equipped_count, equipped_item);
}

LAYOUT(contents)
{
    struct contents *contents = &message->contents;
    codec_id(codec, "container", &contents->container);
    contents->count = codec_list_count(codec, contents->count, 8);
    CODEC_EACH(codec, "items", contents->items, contents->count, packed_item);
}
