/*
 * All that the stand-in holds.
 *
 *   session -- account -- character      who is connected, and what is saved
 *      |                      |
 *      +------- avatar -------+          a character while it is in the world
 *                 |  \
 *               body  sightings
 *                 |  /
 *               entity -- block          anything in the world, and the landblock that it is in
 */
#pragma once

#include "assets/landblock.h"
#include "assets/motion.h"
#include "base/id_map.h"
#include "base/random.h"
#include "dat/record.h"
#include "protocol/link.h"
#include "protocol/login_request.h"
#include "standin/alarm_local.h"
#include "standin/standin.h"

#define HEARTBEAT_SECONDS 5.0
#define TICK_SECONDS      (1.0 / 60)
#define POLL_SECONDS      0.1 /* of anything that waits for a player or a landblock */
#define STRIKE_FRACTION   0.4 /* of a swing, at which it lands */
#define HEARING_METRES    96.0f
#define ANY_DISTANCE      INFINITY

#define STATE_IN_PORTAL_SPACE(state)                                                               \
    (((state) & ~(uint32_t)STATE_REPORT_COLLISIONS) | STATE_HIDDEN | STATE_IGNORE_COLLISIONS)

enum {
    NAME_BYTES = 64,
    PACK_SLOTS = 102,
    ITEM_BURDEN = 1,
    VITAL_RESERVE = 200, /* of stamina and mana, beyond what attributes give */
    TRAINED_RANKS = 5,
    SPECIALISED_BONUS = 10,
    HERITAGE_SKILL_BONUS = 5, /* the augmentation that every human heritage is born with */
};

/* What the DAT files say of a weenie. */
struct weenie_traits {
    const struct model *model;          /* or NULL */
    const struct motion_table *motions; /* or NULL */
    uint32_t health;                    /* of a monster, when whole */
    float radius, height;               /* scaled */
    float touch_radius;                 /* of what it collides by */
    struct appearance appearance;       /* as it is sent */
};

/* An object that a player's client is believed to hold. */
struct sighting {
    struct avatar *viewer;
    struct entity *entity;
    size_t place;     /* among the entity's viewers */
    double forget_at; /* INFINITY while it is in sight */
};

enum monster_state {
    MONSTER_ASLEEP,
    MONSTER_HUNTING,
    MONSTER_HOMING,
};

struct monster {
    enum monster_state state;
    struct position home;
    uint32_t prey;
    bool moving;
    double busy_until, strike_at, look_again_at;
};

struct entity {
    uint32_t guid;
    const struct weenie *weenie;
    const struct weenie *looks; /* whose models it has: its own, or for a corpse the victim's */
    const struct weenie_traits *traits; /* of its looks */
    struct appearance appearance;
    char name[NAME_BYTES + 16];

    struct block *block;
    struct position position;
    bool seen_from_outside;
    uint32_t state;
    uint16_t stamps[STAMP_COUNT], action_stamp;
    struct movement movement; /* as a newcomer is told of it */
    uint32_t health;          /* of a monster */
    uint32_t held;            /* the GUID of its weapon, or 0 */
    uint32_t generator;       /* that made it, or 0 */

    ARRAY(struct sighting *) viewers;
    struct alarm act;    /* its next deed */
    struct alarm expiry; /* its end */

    struct avatar *avatar; /* of a player */
    struct monster monster;
    ARRAY(uint32_t) spawns; /* of a generator */
};

/* A landblock keeps apart the entities that are searched for. */
enum entity_group {
    GROUP_PLAYERS,
    GROUP_MONSTERS,
    GROUP_PORTALS,
    GROUP_OTHERS,
    GROUP_COUNT,
};

/* Durations of one kind of work. */
struct timings {
    uint64_t count;
    double total, longest, last;
};

enum window {
    WINDOW_5_MINUTES,
    WINDOW_HOUR,
    WINDOW_DAY,
    WINDOW_COUNT,
};

struct block {
    uint16_t id;
    const struct landblock *land;
    ARRAY(struct entity *) groups[GROUP_COUNT];
    double populated_at; /* INFINITY while it is loading */
    double awake_until, loaded_until;
    struct alarm chore;
    struct timings timings[WINDOW_COUNT];
};

struct possession {
    uint32_t guid;
    const struct weenie *weenie;
    uint16_t position_stamp;
};

struct character {
    uint32_t guid;
    char name[NAME_BYTES];
    uint32_t heritage, gender;
    uint32_t attributes[ATTRIBUTE_COUNT];
    uint8_t skill_states[SKILL_ID_COUNT];
    struct appearance appearance;

    struct position position, sanctuary;
    struct position fetched_from; /* by @teletome */
    uint32_t vitals[VITAL_COUNT];
    ARRAY(struct possession) pack;
    uint16_t logins;
    uint32_t age, deaths, experience;
    bool recalls_disabled, invincible;
    bool ignored;      /* by monsters that it has not struck */
    double deleted_at; /* INFINITY while it lives */
    struct avatar *avatar;
};

struct account {
    char name[LONGEST_ACCOUNT + 1];
    char password[LONGEST_PASSWORD + 1];
    bool admin;
    ARRAY(struct character *) characters; /* the last played first */
    struct session *session;
};

enum session_state {
    SESSION_AUTHENTICATING,
    SESSION_AWAITING_RESPONSE,
    SESSION_CONNECTED,
};

struct session {
    struct standin *server;
    uint64_t peer;
    enum session_state state;
    struct connect_request handshake;
    struct login_request credentials;
    struct link *link;
    struct account *account;
    struct avatar *avatar;
    uint32_t event_count;
    bool ending, logging_off, flush_wanted;
    double expires_at;
    struct alarm flush, step;
};

/* What a player has asked for that takes time. */
enum approach {
    APPROACH_NONE,
    APPROACH_USE,
    APPROACH_PICK_UP,
    APPROACH_ATTACK,
};

struct withheld_create {
    uint32_t guid;
    double due;
};

struct avatar {
    struct entity *body;
    struct character *character;
    struct session *session; /* NULL once it has gone, while the body logs out */
    bool admin;
    uint32_t most_vitals[VITAL_COUNT];
    float run_rate;
    uint8_t update_counters[256]; /* by a hash of the property */

    struct id_map known; /* sightings, by GUID */
    ARRAY(struct withheld_create) withheld;

    bool teleporting, came_by_portal, leaving, fighting;
    bool busy;         /* in a motion that nothing may interrupt */
    double upright_at; /* after a stoop; until then it can only pick up more */
    struct position recall_began;
    double teleported_at, portal_ready_at, portal_refused_at, position_shown_at;
    struct move_report reported; /* and not yet taken, while has_report */
    bool has_report, report_is_public, grounded;

    enum approach approach;
    bool approaching, attack_cancelled;
    uint32_t target;
    float reach;
    double approach_until;
    struct attack_request attack;
    double swing_seconds;
    uint32_t selected;  /* whose health the player is kept told of */
    uint32_t appraised; /* what it identified last, which some commands act on */
    uint32_t attacker;  /* the last */

    struct alarm heartbeat, birthday, tick, creates, arrival;
};

enum phase {
    PHASE_WORLD,
    PHASE_SENDING,
    PHASE_COUNT,
};

struct monitor {
    bool running;
    double window_starts[WINDOW_COUNT];
    struct timings timings[PHASE_COUNT][WINDOW_COUNT];
};

struct standin {
    struct standin_options options;
    const struct world *world;
    struct ledger ledger;
    struct heap *heap;
    struct arena arena; /* what lasts as long as the server */
    struct random random;
    double now, started;

    struct dat_files files;
    struct assets *assets;
    const struct dat_chargen *chargen;
    const struct dat_skill_table *skills;
    const struct dat_vitals *vitals;
    struct id_map traits_by_class;

    struct id_map sessions;   /* by peer */
    struct id_map accounts;   /* by name_key */
    struct id_map characters; /* by name_key */
    struct id_map blocks;     /* by id */
    struct id_map entities;   /* by GUID */
    ARRAY(struct entity *) leaked;
    size_t players_online;
    uint32_t next_client_id, next_player_guid, next_dynamic_guid;

    struct timer_heap entity_timers;  /* every owner is an entity */
    struct timer_heap session_timers; /* of sessions and landblocks */
    ARRAY(struct session *) unflushed;
    struct writer encoded; /* the message in hand */
    struct monitor monitor;
};
