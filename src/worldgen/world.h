/*
 * The generated world: three DAT files, and what a server needs to know of it as plain data. The
 * same variant always gives the same bytes. docs/world.md describes it for those who write bots.
 */
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/writer.h"
#include "dat/files.h"
#include "dat/origin.h"
#include "game/appearance.h"
#include "game/position.h"

enum world_variant {
    WORLD_STANDARD,
    WORLD_ACADEMY, /* a start with no way out, no ring portals, and one deadly monster */
};

struct world_image {
    const char *name; /* such as client_portal.dat */
    const uint8_t *bytes;
    size_t size;
};

enum weenie_kind {
    WEENIE_PLAYER,
    WEENIE_CORPSE, /* takes its models from whoever died */
    WEENIE_MONSTER,
    WEENIE_TOWNSPERSON, /* a creature that cannot be attacked */
    WEENIE_PORTAL,
    WEENIE_DOOR,
    WEENIE_LIFESTONE,
    WEENIE_FIXTURE,   /* stuck where it stands */
    WEENIE_ITEM,      /* can be picked up and dropped */
    WEENIE_WEAPON,    /* held in the right hand: parent location 1, placement 1 */
    WEENIE_GENERATOR, /* never sent to clients */
    WEENIE_VENDOR,    /* only ACE gives these three a use */
    WEENIE_CHEST,
    WEENIE_GOOD,
};

/* Every `interval_seconds` it tops its spawns up to `count`; one picked up counts as gone. */
struct weenie_generator {
    const struct weenie *spawn;
    uint32_t count;
    float radius; /* of the scatter; 0 is on the spot. No wall or fixture is within it. */
    float interval_seconds;
};

/* A class of object. A field that does not apply to its kind is zero. */
struct weenie {
    uint32_t class_id;
    enum weenie_kind kind;
    const char *name;
    uint32_t setup, motion_table, combat_table, script_table, icon; /* DAT ids */
    uint32_t item_type;                                             /* enum item_type */
    uint32_t physics_state; /* enum physics_state, with the bits that follow from the Setup */
    uint32_t description;   /* enum description_flag */
    uint32_t usability;     /* 1: cannot be used; 32: by walking up to it */
    float use_radius;
    float scale; /* 0: unscaled */
    struct appearance appearance;
    const struct weenie *wielded;
    uint32_t level;            /* of a creature */
    uint32_t health;           /* of a player, what is added to half its endurance */
    uint32_t damage;           /* of one blow, at most */
    float sight;               /* metres within which it attacks; 0: it only fights back */
    uint32_t lifespan_seconds; /* after which it is deleted; 0: for ever */
    float open_seconds;        /* after which a door shuts by itself */
    struct position destination;
    struct weenie_generator generator;

    /* For ACE alone; see play_local.h. */
    uint32_t type;                            /* enum weenie_type */
    const struct weenie_property *properties; /* beyond those above */
    const struct stock *stock; /* a vendor's wares, a chest's contents or a monster's loot */
    const struct emote *emotes;
};

/* An object that is there whenever its landblock is loaded. */
struct world_instance {
    uint32_t guid;
    const struct weenie *weenie;
    struct position position;
};

struct world_place {
    const char *name; /* the X of "Ring Portal to X" and "Tour Portal to X" */
    struct position arrival;
};

struct world {
    struct world_image images[DAT_REQUIRED_FILES];
    struct position start; /* of new characters, and where they return after death */
    const struct weenie *player, *corpse;

    const struct weenie *const *weenies; /* by rising class id */
    size_t weenie_count;
    const struct world_instance *instances; /* by rising GUID, and so grouped by landblock */
    size_t instance_count;
    const struct world_place *places; /* the tour, from the town on; then the frontier */
    size_t place_count;

    const struct world_spell *spells;
    size_t spell_count;

    struct arena arena; /* owns all of the above but the images' bytes */
};

/* Builds the world in memory and checks it. NULL if it would end or hang a server. */
struct world *world_create(enum world_variant variant, struct error *error);
void world_destroy(struct world *world); /* NULL is allowed */

/* Opens the world's DAT images where they lie. The world must outlive `files`. */
bool world_open(const struct world *world, struct dat_files *files, struct error *error);

/* Looks for the mistakes that end or hang ACE. False at the first, which the error names. */
bool world_check(const struct world *world, struct error *error);

/* Rows for an ACE world database that has its tables and no rows yet. */
void world_print_sql(const struct world *world, struct writer *out);

/*
 * Writes the world's images, if it is not NULL, and one more file into a folder, which is made if
 * need be. False, with nothing changed, if a file of one of those names is there and is not ours.
 */
bool world_save(const struct world *world, struct world_image companion, const char *directory,
                struct error *error);
