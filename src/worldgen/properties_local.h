/* The properties of a weenie, by ACE's numbers. */
#pragma once

#include "base/common.h"

enum int_property {
    INT_ITEM_TYPE = 1,
    INT_BURDEN = 5,
    INT_ITEM_CAPACITY = 6,
    INT_VALID_LOCATIONS = 9,
    INT_LARGEST_STACK = 11,
    INT_STACK_SIZE = 12,
    INT_UNIT_BURDEN = 13,
    INT_UNIT_VALUE = 15,
    INT_USABILITY = 16,
    INT_VALUE = 19,
    INT_LEVEL = 25,
    INT_ARMOUR = 28,
    INT_BONDED = 33, /* it is not dropped on dying */
    INT_DAMAGE = 44,
    INT_DAMAGE_TYPE = 45,
    INT_COMBAT_STYLE = 46,
    INT_ATTACK_TYPE = 47,
    INT_WEAPON_SKILL = 48,
    INT_WEAPON_TIME = 49,
    INT_AMMUNITION_TYPE = 50,
    INT_COMBAT_USE = 51,
    INT_TOLERANCE = 67,
    INT_TYPES_BOUGHT = 74,
    INT_LEAST_VALUE_BOUGHT = 75,
    INT_MOST_VALUE_BOUGHT = 76,
    INT_MOST_SPAWNS = 81,
    INT_FIRST_SPAWNS = 82,
    INT_BOOSTED_VITAL = 89,
    INT_BOOST = 90,
    INT_MOST_USES = 91,
    INT_USES = 92,
    INT_PHYSICS_STATE = 93,
    INT_TARGET_TYPE = 94,
    INT_PLAYER_KILLER_STATUS = 134,
    INT_EXPERIENCE = 146,
    INT_WIELD_REQUIREMENT = 158,
    INT_WIELD_DIFFICULTY = 160,
    INT_LIFESPAN = 267,
};

enum float_property {
    FLOAT_HEARTBEAT = 1,
    FLOAT_HEALTH_RATE = 3,
    FLOAT_STAMINA_RATE = 4,
    FLOAT_MANA_RATE = 5,
    FLOAT_RESET_INTERVAL = 11,
    FLOAT_DAMAGE_VARIANCE = 22,
    FLOAT_SPEED = 26, /* of a projectile */
    FLOAT_SIGHT = 31,
    FLOAT_BUYING_RATE = 37,
    FLOAT_SELLING_RATE = 38,
    FLOAT_SCALE = 39,
    FLOAT_SPAWN_INTERVAL = 41,
    FLOAT_SPAWN_RADIUS = 43,
    FLOAT_USE_RADIUS = 54,
    FLOAT_DAMAGE_FACTOR = 63,
    FLOAT_HEALING_FACTOR = 100,
};

enum bool_property {
    BOOL_STUCK = 1,
    BOOL_LOCKED = 3,
    BOOL_TAKES_GIFTS = 8,
    BOOL_SERVER_ONLY = 18,
    BOOL_ATTACKABLE = 19,
    BOOL_TAKES_PACK_SLOT = 81,
    BOOL_REFILLS_ON_CLOSING = 86,
};

enum string_property {
    STRING_NAME = 1,
    STRING_LOCK_CODE = 12,
    STRING_KEY_CODE = 13,
    STRING_USE_MESSAGE = 18,
};

enum data_property {
    DATA_SETUP = 1,
    DATA_MOTION_TABLE = 2,
    DATA_COMBAT_TABLE = 4,
    DATA_PALETTE = 6,
    DATA_ICON = 8,
    DATA_SCRIPT_TABLE = 22,
    DATA_COMPONENT = 29,
};

enum property_type {
    NO_PROPERTY, /* ends a list */
    PROPERTY_INT,
    PROPERTY_BOOL,
    PROPERTY_FLOAT,
    PROPERTY_STRING,
    PROPERTY_DATA,
};

struct weenie_property {
    enum property_type type;
    int key;
    double number;
    const char *text;
};

// clang-format off
#define INT(key, value)    {PROPERTY_INT, INT_##key, value, NULL}
#define BOOL(key)          {PROPERTY_BOOL, BOOL_##key, true, NULL}
#define FLOAT(key, value)  {PROPERTY_FLOAT, FLOAT_##key, value, NULL}
#define STRING(key, text)  {PROPERTY_STRING, STRING_##key, 0, text}
#define DATA(key, value)   {PROPERTY_DATA, DATA_##key, value, NULL}
#define PROPERTIES(...)    (const struct weenie_property[]){__VA_ARGS__, {.type = NO_PROPERTY}}
// clang-format on

/* ACE's types of weenie. */
enum weenie_type {
    TYPE_GENERIC = 1,
    TYPE_LAUNCHER = 3,
    TYPE_AMMUNITION = 5,
    TYPE_MELEE_WEAPON = 6,
    TYPE_PORTAL = 7,
    TYPE_COIN = 9,
    TYPE_CREATURE = 10,
    TYPE_VENDOR = 12,
    TYPE_CORPSE = 14,
    TYPE_FOOD = 18,
    TYPE_DOOR = 19,
    TYPE_CHEST = 20,
    TYPE_CONTAINER = 21,
    TYPE_KEY = 22,
    TYPE_LIFESTONE = 25,
    TYPE_HEALER = 28,
    TYPE_ALLEGIANCE = 30,
    TYPE_COMPONENT = 32,
    TYPE_SPELL_PROJECTILE = 33,
    TYPE_CASTER = 35,
    TYPE_GEM = 38,
    TYPE_CRAFT_TOOL = 44,
};

/* Where an item is held. */
enum {
    SLOT_MELEE_WEAPON = 0x100000,
    SLOT_SHIELD = 0x200000,
    SLOT_LAUNCHER = 0x400000,
    SLOT_AMMUNITION = 0x800000,
    SLOT_CASTER = 0x1000000,
};

/* How a thing is used. The upper half is about what it is used on. */
enum {
    USE_NEVER = 0x1,
    USE_IN_PACK = 0x8,
    USE_WHEN_OPEN = 0x10,
    USE_NEARBY = 0x20,
    USE_ON_SELF = 0x2 << 16,
    USE_ON_PACKED = USE_IN_PACK << 16,
    USE_ON_NEARBY = USE_NEARBY << 16,
};
