/* The bodies of what a player does in the world, and of what the player alone is told. */
#pragma once

#include "game/motion.h"
#include "protocol/login_messages.h"
#include "protocol/magic_messages.h"

/* The codes of WeenieError, UseDone, AttackDone and failed inventory actions that matter here. */
enum weenie_error {
    WEENIE_ERROR_NONE = 0,
    WEENIE_ERROR_TOO_BUSY = 0x1D,
    WEENIE_ERROR_CANCELLED = 0x36,  /* ends every run of attacks */
    WEENIE_ERROR_TELEPORTED = 0x3C, /* a portal worked */
    WEENIE_ERROR_STUCK = 0x29,
    WEENIE_ERROR_KILLED_SELF = 0x4A,
    WEENIE_ERROR_FIZZLED = 0x402,
    WEENIE_ERROR_IGNORES_FELLOWSHIPS = 0x417,
    WEENIE_ERROR_TARGET_LOST = 0x42C,
    WEENIE_ERROR_IGNORES_TRADES = 0x44C,
    WEENIE_ERROR_TOO_FAR_TO_TRADE = 0x44E,
    WEENIE_ERROR_ALREADY_TRADING = 0x44F,
    WEENIE_ERROR_TRADE_CLOSED = 0x451,
    WEENIE_ERROR_TRADE_IN_COMBAT = 0x455,
    WEENIE_ERROR_QUEST_NEEDED = 0x474,
    WEENIE_ERROR_IGNORES_OATHS = 0x48E,
    WEENIE_ERROR_MOVED_TOO_FAR = 0x498,
    WEENIE_ERROR_PORTAL_TOO_SOON = 0x4A7,
    WEENIE_ERROR_LEVEL_TOO_LOW = 0x4AB,
    WEENIE_ERROR_LEVEL_TOO_HIGH = 0x4AC,
    WEENIE_ERROR_FULL_HEALTH = 0x4FF,
    WEENIE_ERROR_ENTERED_CHANNEL = 0x51B,
    WEENIE_ERROR_LEFT_CHANNEL = 0x51C,
    WEENIE_ERROR_GLOBAL_CHAT_ON = 0x51D,
    WEENIE_ERROR_TRADE_COMPLETE = 0x529,
    WEENIE_ERROR_NOT_ONLINE = 0x52B,
    WEENIE_ERROR_OUT_OF_RANGE = 0x550,
    WEENIE_ERROR_RECALLS_DISABLED = 0x55D,
};

enum combat_mode {
    COMBAT_PEACE = 1,
    COMBAT_MELEE = 2,
    COMBAT_MISSILE = 4,
    COMBAT_MAGIC = 8,
};

enum chat_type {
    CHAT_BROADCAST = 0,
    CHAT_SPEECH = 2,
    CHAT_TELL = 3,
    CHAT_OWN_TELL = 4,
    CHAT_COMBAT = 6,
    CHAT_MAGIC = 7,
    CHAT_HELP = 0xF,
    CHAT_RECALL = 0x17,
    CHAT_CRAFT = 0x18,
};

/* Every kind of text. Each message has the fields that make sense for it; the rest are zero. */
struct chat {
    const char *text;
    const char *sender, *recipient;
    uint32_t sender_guid, target_guid; /* PlayerKilled: the killer and the victim */
    uint32_t type;                     /* enum chat_type; or the channel, or the error code */
    float range;
};

enum property_kind {
    PROPERTY_INTEGER,
    PROPERTY_LONG,
    PROPERTY_BOOLEAN,
    PROPERTY_REAL,
    PROPERTY_TEXT,
    PROPERTY_DATA_ID,
    PROPERTY_GUID,
    PROPERTY_POSITION,
    PROPERTY_KIND_COUNT,
};

enum property_key {
    PROPERTY_KEY_NAME = 1,         /* text */
    PROPERTY_KEY_CONTAINER = 2,    /* GUID */
    PROPERTY_KEY_BURDEN = 5,       /* integer */
    PROPERTY_KEY_ATTACKER = 11,    /* GUID */
    PROPERTY_KEY_VALUE = 19,       /* integer */
    PROPERTY_KEY_PATRON = 25,      /* GUID */
    PROPERTY_KEY_COMBAT_MODE = 40, /* integer */
    PROPERTY_KEY_DEATHS = 43,      /* integer */
    PROPERTY_KEY_STRUCTURE = 92,   /* integer */
    PROPERTY_KEY_AGE = 125,        /* integer */
};

struct property {
    uint32_t key;
    union {
        int64_t integer; /* of every kind but the three below */
        double real;
        const char *text;
        struct position position;
    };
};

struct property_table {
    uint32_t count;
    const struct property *entries;
};

struct property_update {
    uint8_t counter;
    uint32_t guid; /* 0: the player's own */
    struct property property;
};

enum vital {
    VITAL_HEALTH,
    VITAL_STAMINA,
    VITAL_MANA,
    VITAL_COUNT,
};

/* The ids by which a vital's current level is updated. */
enum vital_level_id {
    VITAL_LEVEL_HEALTH = 2,
};

/* An attribute, a vital or a skill. Its value is base + ranks, plus what attributes give it. */
struct aptitude {
    uint32_t id;
    uint32_t ranks, base, experience;
    uint32_t current; /* of a vital */
    uint32_t state;   /* of a skill: enum skill_state */
};

struct ability_update {
    uint8_t counter;
    struct aptitude ability;
};

struct item {
    uint32_t guid;
    uint32_t container, slot;
    uint32_t target; /* what it is used on, or merged into */
    uint32_t kind;   /* 0 item, 1 pack, 2 focus */
    uint32_t location, priority;
    uint32_t amount;
    uint32_t error;
};

struct contents {
    uint32_t container;
    uint32_t count;
    const struct item *items;
};

/* Shortcuts and spell bars are passed over, and written as none. */
struct player_description {
    uint32_t weenie_type;
    struct property_table properties[PROPERTY_KIND_COUNT];
    struct aptitude attributes[ATTRIBUTE_COUNT], vitals[VITAL_COUNT];
    uint32_t skill_count;
    const struct aptitude *skills;
    struct spell_list spells;
    struct enchantment_list enchantments[ENCHANTMENT_GROUP_COUNT];
    uint32_t options, second_options;
    uint32_t packed_count, equipped_count; /* 0 when a saved window layout hides the lists */
    const struct item *packed, *equipped;
};

/* Bytes that are carried and not looked into. */
struct blob {
    uint32_t size;
    const uint8_t *bytes;
};

struct appraisal {
    uint32_t guid;
    uint32_t flags; /* which tables follow */
    bool success;
    struct blob tables;
};

struct blow {
    const char *name; /* of the other fighter */
    uint32_t damage_type;
    double fraction;
    uint32_t damage, body_part;
    bool critical;
    uint64_t conditions;
};

struct target_health {
    uint32_t guid;
    float fraction;
};

/* The player's own stamps, which every movement carries. */
struct own_stamps {
    uint16_t instance, server_control, teleport, force_position;
};

struct move_report {
    struct motion_state state; /* raw; MoveToState only */
    struct position position;
    struct own_stamps stamps;
    bool grounded;
    bool standing_long_jump; /* MoveToState only */
};

struct jump_report {
    float power;
    vec3 velocity; /* in the player's own frame */
    struct own_stamps stamps;
};

struct attack_request {
    uint32_t target;
    uint32_t height; /* 1 high to 3 low */
    float power;
};

struct option_change {
    uint32_t option;
    bool on;
};

struct training {
    uint32_t id;     /* of an attribute, a maximum vital or a skill */
    uint32_t amount; /* of experience; for TrainSkill, of credits */
};
