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
        struct dat_formula formula;
    } skills[PLAYER_SKILL_IDS];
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
    size_t awaited_count;
    struct awaited_item {
        uint32_t guid;
        int32_t value;
        uint16_t stack_size; /* 0: as it will be created */
        bool gone;
    } awaited[PLAYER_MOST_AWAITED];
};

struct ware {
    uint32_t guid, class_id, item_type;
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
    uint32_t partner; /* 0: no trade */
    struct trade_offer {
        ARRAY(uint32_t) items; /* GUIDs in the object table */
        bool accepted;
    } own, partners;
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

/* ---- Magic ---- */

bool player_knows_spell(const struct player *player, uint32_t spell);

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
