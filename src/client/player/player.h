/*
 * What a player knows of itself. Only the server's messages write it: a request changes nothing
 * here until it is answered. Each feature of the game is one file, which reads its own messages.
 *
 * A pointer into the model holds until the next message.
 */
#pragma once

#include "base/array.h"
#include "client/objects/table.h"
#include "client/player/events.h"
#include "dat/character.h"
#include "dat/progress.h"
#include "protocol/message.h"

/* What the server sends beyond these is skipped, and counted in player.refused. */
enum {
    PLAYER_SKILL_IDS = 64,
    PLAYER_MOST_SPELLS = 16384,
    PLAYER_MOST_ENCHANTMENTS = 512,
    PLAYER_MOST_WARES = 1024,
    PLAYER_MOST_FELLOWS = 64,
    PLAYER_MOST_TRADED = 256, /* by each side */
};

enum {
    PLAYER_MOST_AWAITED = 32 /* see pack.c; the oldest is forgotten */
};

/* From the DAT files, and shared by all clients. */
struct player_rules {
    struct dat_formula vitals[VITAL_COUNT];
    struct skill_rule {
        char name[32]; /* empty if there is no such skill */
        bool usable_untrained;
        uint32_t credits; /* that training it costs */
        struct dat_formula formula;
    } skills[PLAYER_SKILL_IDS];
    struct dat_spell_table spells;
    struct dat_xp_table experience;
};

struct player_properties {
    int64_t level, experience, unspent_experience, skill_credits;
    int64_t coins, burden, deaths;

    /* What late-game rewards add to health, skills and the burden that can be carried. */
    int64_t gear_health, enlightenment, all_skills, jack_of_all_trades, specialised_skills;
    int64_t skilled_melee, skilled_missile, skilled_magic, carrying_capacity;
};

struct active_enchantment {
    struct enchantment enchantment;
    double began, ends; /* in the client's time; an item's spell ends at INFINITY */
};

struct pack {
    bool complete; /* the items that the player entered the world with have all come */
    struct object_id open_container;
    uint32_t open_count; /* of the items that it was said to hold */
    size_t awaited_count;
    double last_awaited; /* when the newest was announced */
    struct awaited_item {
        uint32_t guid;
        int32_t value;
        uint16_t stack_size; /* 0: as it will be created */
        bool gone;
    } awaited[PLAYER_MOST_AWAITED];
};

/* X(constant, name) */
#define ITEM_CATEGORIES(X)                                                                         \
    X(OTHER, "other")                                                                              \
    X(MELEE_WEAPON, "melee_weapon")                                                                \
    X(MISSILE_WEAPON, "missile_weapon")                                                            \
    X(CASTER, "caster")                                                                            \
    X(AMMUNITION, "ammunition")                                                                    \
    X(ARMOUR, "armor")                                                                             \
    X(CLOTHING, "clothing")                                                                        \
    X(JEWELLERY, "jewelry")                                                                        \
    X(FOOD, "food")                                                                                \
    X(MONEY, "money")                                                                              \
    X(CONTAINER, "container")                                                                      \
    X(COMPONENT, "component")                                                                      \
    X(KIT, "kit")                                                                                  \
    X(GEM, "gem")                                                                                  \
    X(KEY, "key")

enum item_category {
#define X(constant, name) CATEGORY_##constant,
    ITEM_CATEGORIES(X)
#undef X
};

struct ware {
    uint32_t guid, class_id;
    enum item_category category;
    int32_t price; /* of all that is listed; for wares without end, that is one */
    int32_t value; /* before the vendor's rate */
    int32_t stock; /* -1: without end */
    char name[OBJECT_NAME_SIZE];
};

struct vendor {
    uint32_t guid; /* of the last one that showed its wares since a teleport, or 0 */
    struct vendor_terms terms;
    ARRAY(struct ware) wares;
};

struct fellow {
    uint32_t guid, level;
    uint32_t vitals[VITAL_COUNT], maximum_vitals[VITAL_COUNT];
    char name[OBJECT_NAME_SIZE];
};

struct fellowship {
    char name[OBJECT_NAME_SIZE];
    uint32_t leader;
    bool shares_experience, open;
    ARRAY(struct fellow) fellows; /* the player among them; none outside a fellowship */
};

struct trade {
    uint32_t partner;     /* 0: no trade */
    uint32_t completions; /* on this connection */
    struct trade_offer {
        ARRAY(uint32_t) items; /* GUIDs in the object table */
        bool accepted;
    } own, partners;
};

/* The last that the server asked, until it gives up waiting. It does not acknowledge an answer. */
struct question {
    uint32_t type; /* 0: none */
    uint32_t context;
    double time;
};

struct player {
    uint32_t guid;
    bool described; /* the server has sent its PlayerDescription */
    struct player_properties properties;
    struct aptitude attributes[ATTRIBUTE_COUNT], vitals[VITAL_COUNT], skills[PLAYER_SKILL_IDS];
    ARRAY(uint16_t) spells; /* in rising order */
    ARRAY(struct active_enchantment) enchantments;
    struct pack pack;
    struct vendor vendor;
    struct fellowship fellowship;
    struct trade trade;
    struct question question;
    uint32_t patron; /* GUID, or 0 */
    struct event_queue events;

    double now; /* when the last message was received */
    const struct player_rules *rules;
    struct object_table *objects;
    struct ledger *ledger;
};

/* ---- For the client that owns it ---- */

/* All three must outlive the model. */
struct player *player_create(const struct player_rules *rules, struct object_table *objects,
                             struct ledger *ledger);
void player_destroy(struct player *player); /* NULL is allowed */

/* Takes any message but those that create, move and delete objects. It can leave items in the
 * table to be torn down, and so can player_compare_holding. */
void player_handle(struct player *player, const struct message *message, double received);

/* How much of an object the player has. Take it before a create or a delete, and compare after. */
struct holding {
    uint32_t guid, count;
    char name[OBJECT_NAME_SIZE];
};

struct holding player_holding(const struct player *player, uint32_t guid);
void player_compare_holding(struct player *player, const struct holding *before, double received);

/* ---- Attributes, vitals and skills, with enchantments and the penalty for dying ---- */

uint32_t player_attribute(const struct player *player, enum attribute attribute);
uint32_t player_vital(const struct player *player, enum vital vital);
uint32_t player_maximum_vital(const struct player *player, enum vital vital);

/* 0 for a skill that the player lacks. player->skills[id].state says whether it is trained. */
uint32_t player_skill(const struct player *player, uint32_t id);

/* The factor on vitals and skills for having died: 1 without a penalty. */
float player_vitae(const struct player *player);

/* ---- Spending experience ---- */

/* What experience can raise. */
struct trait {
    enum trait_kind {
        TRAIT_ATTRIBUTE,
        TRAIT_VITAL,
        TRAIT_SKILL,
    } kind;
    uint32_t index; /* into the player's list of that kind */
};

/* The experience that so many more ranks cost, or as many as are left. 0 at the top, and for a
 * skill that is not trained. */
uint32_t player_cost_of_ranks(const struct player *player, struct trait trait, uint32_t ranks);

/* How many more ranks that much experience buys. */
uint32_t player_spent_on(const struct player *player, struct trait trait); /* experience */
uint32_t player_ranks_for(const struct player *player, struct trait trait, int64_t experience);

/* ---- Magic ---- */

bool player_knows_spell(const struct player *player, uint32_t spell);

/* From the DAT files, whether or not the player knows it. NULL if they lack it. */
const struct dat_spell *player_spell(const struct player *player, uint32_t spell);

/* Whether the pattern fits its name, with or without its level: "Flame Bolt" fits "Flame Bolt III".
 * It can hold * and ?, and letter case does not count. */
bool spell_has_name(const struct dat_spell *spell, const char *pattern);

/* Of the known spells with that name, the strongest that seldom fizzles, or else the weakest. NULL
 * if there is none. */
const struct dat_spell *player_choose_spell(const struct player *player, const char *pattern);

uint32_t spell_skill(const struct dat_spell *spell); /* the id of its school's; 0 if it has none */
float player_spell_range(const struct player *player, const struct dat_spell *spell); /* metres */

/* Of several castings of the spell, the one that lasts longest. NULL if it is not in effect. */
const struct active_enchantment *player_enchantment(const struct player *player, uint32_t spell);

/* ---- The pack. Items are objects of the table; a container's are object_table_next_held. ---- */

/* Whether the player wields it, or has it in a pack. */
bool player_owns(const struct player *player, const struct object *object);

/* Each such item in turn from a cursor of 0, then NULL. */
const struct object *player_next_item(const struct player *player, size_t *cursor);

/* The chest or corpse that it has open, or NULL. The contents come a little after the event, whose
 * number says how many to expect. */
const struct object *player_open_container(const struct player *player);

/* Whether the server has told of an item, in the pack or the open container, and is about to create
 * it. */
bool player_awaits_items(const struct player *player, double now);

/* ---- Carrying and wielding ---- */

enum item_category item_category(uint32_t item_type, uint32_t description, uint32_t locations);
const char *item_category_name(enum item_category category);

/* The burden at which it begins to slow down. ACE lets it pick up three times that. */
uint32_t player_capacity(const struct player *player);

/* The free slots of one container for such an item; with NULL, for one that is no pack. */
uint32_t player_room_in(const struct player *player, const struct object *container,
                        const struct object *item);

/* The same of the main pack and the side packs together. `*first`, unless NULL, becomes the first
 * of them that has room. */
uint32_t player_room(const struct player *player, const struct object *item,
                     const struct object **first);

/* What it wields at any of those locations, or NULL. */
const struct object *player_wielded(const struct player *player, uint32_t locations);

/* Where the item would be wielded, and something that must first be put away for it, or NULL. */
uint32_t player_wield_location(const struct player *player, const struct object *item);
const struct object *player_wield_obstacle(const struct player *player, const struct object *item);

/* ---- Shopping ---- */

/* What the last vendor would pay for the whole stack; 0 if it would not take it. */
int32_t player_sale_price(const struct player *player, const struct object *item);

/* ---- Luck that ACE tells of only in a line of text ---- */

bool line_tells_of_resisting(const struct chat *line);
bool line_tells_of_failed_heal(const struct chat *line);
