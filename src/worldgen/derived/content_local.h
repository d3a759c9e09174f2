/* What a world database says of its world, in an order that does not depend on MariaDB's. */
#pragma once

#include "worldgen/derived/derived.h"
#include "worldgen/spellbook_local.h"

/* Those of ACE's weenie types that decide a look. */
enum class_type {
    CLASS_LAUNCHER = 3,
    CLASS_MISSILE = 4,
    CLASS_AMMUNITION = 5,
    CLASS_MELEE_WEAPON = 6,
    CLASS_PORTAL = 7,
    CLASS_CREATURE = 10,
    CLASS_VENDOR = 12,
    CLASS_HOT_SPOT = 13,
    CLASS_DOOR = 19,
    CLASS_CHEST = 20,
    CLASS_PRESSURE_PLATE = 24,
    CLASS_LIFESTONE = 25,
    CLASS_SPELL_PROJECTILE = 33,
    CLASS_CASTER = 35,
    CLASS_HOOK = 56,
    CLASS_STORAGE = 57,
    CLASS_HOUSE_PORTAL = 59,
    CLASS_BINDSTONE = 65,
};

/* A weenie. What the database does not give is 0. */
struct object_class {
    uint32_t id;
    const char *name; /* such as "human" */
    enum class_type type;
    uint32_t setup, motion_table, clothing;
    uint32_t component; /* its number in a spell's formula */
    uint32_t creature_type;
    uint32_t palette_template; /* which of its clothing table's colours it has */
    uint32_t coverage;         /* the parts of its wearer that it covers, as bits */
    uint32_t body_parts;       /* those that can be hit, as bits */
    bool is_stuck, is_hidden, is_peaceful, looks_like_object;
};

/* A GfxObj that takes the place of one part of a person. */
struct replacement_part {
    uint32_t gfxobj, bone;
};

/* From the best place for a visitor to the worst. */
enum anchor_role {
    ANCHOR_ARRIVAL,  /* players are sent there */
    ANCHOR_CREATURE, /* or a generator */
    ANCHOR_THING,
    ANCHOR_HAZARD, /* touching it teleports or hurts */
};

/* A point at which something stands, and to which ground or a floor must be fitted. */
struct anchor {
    uint32_t cell;
    vec3 point;
    enum anchor_role role;
    bool is_instance;
    bool is_enclosed; /* in a dungeon or a cave; any other stands on the terrain */
    uint32_t class_id;
};

/* A landblock that has anchors. */
struct district {
    uint16_t landblock;
    bool is_dungeon; /* it has no outdoors */
    size_t instance_count;
    const struct anchor *anchors; /* by rising cell */
    size_t anchor_count;
};

/* The monsters that are placed in a landblock. */
struct population {
    uint32_t landblock;
    uint32_t count, mean_level, top_level;
};

/* Each list rises by id. */
struct content {
    ARRAY(struct object_class) classes;
    ARRAY(uint32_t) records; /* every id of the portal file that the database names */
    ARRAY(struct replacement_part) parts;
    ARRAY(uint32_t) motions;
    ARRAY(struct anchor) anchors;
    ARRAY(struct district) districts;
    ARRAY(uint32_t) encounters; /* landblocks in which monsters roam */
    ARRAY(struct population) populations;
    ARRAY(struct spell_row) spells;

    struct position start; /* of new characters */
    struct arena arena;
};

/* NULL if there is none. */
const struct object_class *content_class(const struct content *content, uint32_t id);
const struct object_class *content_class_named(const struct content *content, const char *name);
const struct population *content_population(const struct content *content, uint32_t landblock);

/* Adds an anchor, unless it lies where nothing can. */
void content_add_anchor(struct content *content, struct anchor anchor);

/* Chooses the start, gives the anchors their roles, and sorts them into districts. */
void districts_find(struct content *content);
