/* How objects are named and classed, on the wire and inside a client alike. */
#pragma once

#include "base/common.h"

/* A server may use a GUID again; a client's table raises the generation at every create. */
struct object_id {
    uint32_t guid; /* 0: no object */
    uint32_t generation;
};

static inline bool object_id_equal(struct object_id a, struct object_id b)
{
    return a.guid == b.guid && a.generation == b.generation;
}

static inline bool guid_is_player(uint32_t guid)
{
    return guid >> 28 == 0x5;
}

/* Placed by the world database, as against spawned. */
static inline bool guid_is_static(uint32_t guid)
{
    return guid >> 28 == 0x7;
}

/* An object's counters of changes, in wire order. */
enum stamp {
    STAMP_POSITION,
    STAMP_MOVEMENT,
    STAMP_STATE,
    STAMP_VECTOR,
    STAMP_TELEPORT,
    STAMP_SERVER_CONTROL,
    STAMP_FORCE_POSITION,
    STAMP_APPEARANCE,
    STAMP_INSTANCE,
    STAMP_COUNT,
};

static inline bool stamp_is_newer(uint16_t candidate, uint16_t held)
{
    int gap = candidate - held;
    return (gap > 0 && gap <= 0x7FFF) || gap < -0x7FFF;
}

enum physics_state {
    STATE_STATIC = 0x1,
    STATE_ETHEREAL = 0x4,
    STATE_REPORT_COLLISIONS = 0x8,
    STATE_IGNORE_COLLISIONS = 0x10,
    STATE_NO_DRAW = 0x20,
    STATE_MISSILE = 0x40,
    STATE_ALIGN_PATH = 0x100,
    STATE_PATH_CLIPPED = 0x200,
    STATE_GRAVITY = 0x400,
    STATE_LIGHTING_ON = 0x800,
    STATE_PARTICLE_EMITTER = 0x1000,
    STATE_HIDDEN = 0x4000,
    STATE_SCRIPTED_COLLISION = 0x8000,
    STATE_HAS_PHYSICS_BSP = 0x10000,
    STATE_INELASTIC = 0x20000,
    STATE_CLOAKED = 0x100000,
    STATE_REPORT_AS_ENVIRONMENT = 0x200000,
    STATE_EDGE_SLIDE = 0x400000,
    STATE_SLEDDING = 0x800000,
    STATE_FROZEN = 0x1000000,
};

enum description_flag {
    DESCRIPTION_OPENABLE = 0x1,
    DESCRIPTION_STUCK = 0x4, /* cannot be picked up */
    DESCRIPTION_PLAYER = 0x8,
    DESCRIPTION_ATTACKABLE = 0x10,
    DESCRIPTION_PLAYER_KILLER = 0x20,
    DESCRIPTION_VENDOR = 0x200,
    DESCRIPTION_DOOR = 0x1000,
    DESCRIPTION_CORPSE = 0x2000,
    DESCRIPTION_LIFESTONE = 0x4000,
    DESCRIPTION_HEALING_KIT = 0x10000,
    DESCRIPTION_PORTAL = 0x40000,
    DESCRIPTION_ADMIN = 0x100000,
    DESCRIPTION_IMPENETRABLE = 0x200000,
    DESCRIPTION_NEEDS_PACK_SLOT = 0x800000, /* as a pack does, and a mage's focus */
    DESCRIPTION_RETAINED = 0x1000000,       /* its owner has marked it as not for sale */
    DESCRIPTION_PLAYER_KILLER_LITE = 0x2000000,
    DESCRIPTION_SECOND_FLAGS = 0x4000000,
};

enum item_type {
    ITEM_MELEE_WEAPON = 0x1,
    ITEM_ARMOUR = 0x2,
    ITEM_CLOTHING = 0x4,
    ITEM_JEWELLERY = 0x8,
    ITEM_CREATURE = 0x10,
    ITEM_FOOD = 0x20,
    ITEM_MONEY = 0x40,
    ITEM_MISCELLANEOUS = 0x80,
    ITEM_MISSILE_WEAPON = 0x100,
    ITEM_CONTAINER = 0x200,
    ITEM_GEM = 0x800,
    ITEM_COMPONENT = 0x1000,
    ITEM_KEY = 0x4000,
    ITEM_CASTER = 0x8000,
    ITEM_PORTAL = 0x10000,
    ITEM_TRADE_NOTE = 0x40000,
    ITEM_LIFESTONE = 0x10000000,
};

/* Places on a body. The lower bits are those of clothes and armour. */
enum body_location {
    LOCATION_WRISTS = 0x30000,
    LOCATION_FINGERS = 0xC0000,
    LOCATION_MELEE_WEAPON = 0x100000,
    LOCATION_SHIELD = 0x200000,
    LOCATION_MISSILE_WEAPON = 0x400000,
    LOCATION_AMMUNITION = 0x800000,
    LOCATION_HELD = 0x1000000,
    LOCATION_TWO_HANDED = 0x2000000,
    LOCATION_MAIN_HAND =
        LOCATION_MELEE_WEAPON | LOCATION_MISSILE_WEAPON | LOCATION_HELD | LOCATION_TWO_HANDED,
};
