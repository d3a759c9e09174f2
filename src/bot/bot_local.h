/* The inside of a bot: its script, what that is waiting for, and its walk. */
#pragma once

#include "base/random.h"
#include "bot/bot.h"
#include "bot/navigation/navigator.h"
#include "bot/script/sandbox.h"

struct destination {
    struct object_id object; /* or else the position */
    struct position position;
    float gap; /* metres from the position, or between the two bodies */
    enum pace pace;
    bool open_doors;
};

struct walker {
    struct navigator *navigator; /* NULL unless a walk is under way */
    struct navigation_goal goal;
    bool searching;
    unsigned setbacks;
    size_t next;               /* waypoint */
    struct position leg_start; /* where it set out for that waypoint */
    int turning;
    bool on_the_spot;
    double due;           /* of the next update */
    const char *obstacle; /* why it is stuck */

    struct position mark; /* where it was when progress was last judged */
    double mark_time;

    struct object_id door; /* that it is opening */
    double door_time;
    unsigned door_tries;
    request_id door_use; /* the last; or 0 */
};

/* The last few that it found locked, which are obstacles like any other. */
struct locked_doors {
    uint32_t guids[8];
    size_t count; /* that there have been */
};

struct bot {
    struct bot_options options;
    struct client *client;
    struct random random;
    double now;

    struct sandbox *sandbox; /* NULL once the script has crashed */
    enum wait {
        WAIT_TIME,
        WAIT_CHANGE,
        WAIT_ANSWER,
        WAIT_WALK,
        WAIT_ARRIVAL,
    } wait;
    double wait_limit;
    uint32_t arrivals; /* when the wait began */
    bool started, interrupted;
    unsigned steps_in_turn;
    request_id request; /* the last that the script made */

    enum bot_presence {
        BOT_ONLINE,
        BOT_OFFLINE, /* by its own wish */
        BOT_CONNECTING,
    } presence;
    bool was_embodied;
    uint32_t logins;
    bool died; /* since the last checkpoint */
    enum travel_record travel_record;
    double first_set_out;

    struct destination destination;
    struct walker walker;
    struct locked_doors locked_doors;

    /* What a binding holds while Lua may raise an error; released at the next such use. */
    struct arena call_arena;
    struct step call_step;
};

/* bot.c. Whether the client has a body, and so an object table, a position and a model. */
bool bot_is_embodied(const struct bot *bot);
void bot_release_controls(struct bot *bot);
void bot_release_call(struct bot *bot);

/* engine.c. A sandbox with the engine's modules and bindings. `bot` is NULL if none will run. */
struct sandbox *engine_create(struct bot *bot, bool limited);

/* targets.c */
enum object_kind target_kind(const struct object *object);
const struct object *target_select(struct bot *bot, const struct selector *wanted); /* or NULL */

/* The object's distance, which is infinite unless it is such a target. */
float target_match(const struct object *player, const struct object *object,
                   const struct selector *wanted);

/* NULL once it is gone, dead, held or out of sight. */
const struct object *target_in_sight(struct bot *bot, struct object_id id);

/* The distance between their centres at which the player's body touches the object's. */
float target_reach(struct bot *bot, const struct object *object);

/* Whether neither a wall nor the ground is between the player's head and the object's body. */
bool target_has_clear_shot(struct bot *bot, const struct object *object);

/* random_spot.c. With no centre, round where it last arrived. False if it has no room to go. */
bool random_spot_find(struct bot *bot, const struct position *centre, float radius,
                      struct position *spot);

/* walker.c. Goes towards the bot's destination, and plans again when that has moved. It leaves the
 * keys down on arrival, so that a run can go on. */
enum walk_progress {
    WALK_WAITING,
    WALK_AGAIN, /* only within walker.c */
    WALK_ARRIVED,
    WALK_GOAL_GONE,
    WALK_STUCK,
    WALK_TELEPORTED,
};

enum walk_progress walker_update(struct bot *bot);
void walker_release(struct bot *bot);
void walker_stop(struct bot *bot); /* and lets go of the keys */
