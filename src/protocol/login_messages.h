/* The bodies of the messages that pass outside the world, and the character that they describe. */
#pragma once

#include "game/position.h"

enum character_error {
    CHARACTER_ERROR_ACCOUNT_IN_USE = 0x01,
    CHARACTER_ERROR_SAVE_FAILED = 0x03,
    CHARACTER_ERROR_SERVER_DOWN = 0x04, /* or the LoginRequest was repeated */
    CHARACTER_ERROR_DELETE_REFUSED = 0x06,
    CHARACTER_ERROR_ACCOUNT_INVALID = 0x09,
    CHARACTER_ERROR_NO_ACCOUNT = 0x0A,
    CHARACTER_ERROR_STILL_IN_WORLD = 0x0D,
    CHARACTER_ERROR_NOT_OWNED = 0x0F,
    CHARACTER_ERROR_SERVER_FULL = 0x15,
};

struct listed_character {
    uint32_t guid;
    const char *name;
    uint32_t deleting; /* not 0 while a deleted character is still listed */
};

struct character_list {
    uint32_t count;
    const struct listed_character *characters;
    uint32_t slots;
    const char *account;
    uint32_t global_chat;
};

struct server_name {
    int32_t players_online;
    int32_t session_limit;
    const char *world;
};

struct ddd_interrogation {
    uint32_t region, name_language, product;
    uint32_t language_count;
    const uint32_t *languages;
};

enum ddd_file_id {
    DDD_PORTAL = 1,
    DDD_CELL = 2,
    DDD_LANGUAGE = 3,
};

/* Written as a file that holds every iteration up to its total. */
struct ddd_file {
    uint32_t type;
    uint32_t id;
    int32_t iterations;
};

struct ddd_response {
    uint32_t language;
    uint32_t file_count;
    const struct ddd_file *files;
};

/* In the order of their ids, which start at 1. */
enum attribute {
    ATTRIBUTE_STRENGTH,
    ATTRIBUTE_ENDURANCE,
    ATTRIBUTE_QUICKNESS,
    ATTRIBUTE_COORDINATION,
    ATTRIBUTE_FOCUS,
    ATTRIBUTE_SELF,
    ATTRIBUTE_COUNT,
};

enum skill_id {
    SKILL_MELEE_DEFENCE = 6,
    SKILL_JUMP = 22,
    SKILL_RUN = 24,
    SKILL_LIGHT_WEAPONS = 45,
    SKILL_ID_COUNT = 55,
};

enum skill_state {
    SKILL_INACTIVE,
    SKILL_UNTRAINED,
    SKILL_TRAINED,
    SKILL_SPECIALISED,
};

enum garment {
    GARMENT_HEADGEAR,
    GARMENT_SHIRT,
    GARMENT_TROUSERS,
    GARMENT_FOOTWEAR,
    GARMENT_COUNT,
};

#define NO_HEADGEAR 0xFFFFFFFFU

/* Styles and colours are indices into CharGen's lists; hues run from 0 to 1. */
struct character_request {
    const char *account;
    uint32_t heritage, gender;
    uint32_t eyes, nose, mouth, hair_colour, eye_colour, hair_style;
    struct {
        uint32_t style, colour;
        double hue;
    } garments[GARMENT_COUNT];
    double skin_hue, hair_hue;
    uint32_t template_index;
    uint32_t attributes[ATTRIBUTE_COUNT];
    uint32_t skill_count;
    const uint32_t *skill_states; /* by skill id */
    const char *name;
    uint32_t start_area;
};

enum creation_result {
    CREATION_DONE = 1,
    CREATION_NAME_TAKEN = 3,
    CREATION_NAME_BANNED = 4,
    CREATION_CORRUPT = 5,
    CREATION_DATABASE_DOWN = 6,
};

struct character_created {
    uint32_t result;
    uint32_t guid;
    const char *name;
};

struct character_choice {
    const char *account;
    uint32_t guid; /* to enter with */
    uint32_t slot; /* to delete */
};

struct boot {
    uint32_t seconds_left; /* of a ban */
    const char *reason;    /* or NULL */
};
