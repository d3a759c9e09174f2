/* A bot as it was read from its file: a tree of steps, immutable and shared by its clients. */
#pragma once

#include "base/text.h"
#include "client/controls.h"

enum {
    PROGRAM_MAX_DEPTH = 24 /* of steps within steps, through other bots too */
};

/* ACE tells a client of nothing that is farther away. */
#define SIGHT_METRES 112.5

enum place_kind {
    PLACE_PASTED,
    PLACE_START, /* of new characters */
    PLACE_POINT_OF_INTEREST,
    PLACE_DUNGEON,
};

struct place {
    const char *name;
    enum place_kind kind;
    const char *lookup_name;  /* the server's name for a point of interest or a dungeon */
    struct position position; /* with no cell until that name has been looked up */
    bool on_terrain;          /* its height is still to be taken from the DAT files */
    bool needs_position;      /* something other than a travel step or a route names it */
};

static inline bool place_is_named(const struct place *place)
{
    return place->lookup_name != NULL;
}

/* All who are this near to a place are in sight of one another. */
static inline bool place_has_gathered(const struct place *place, const struct position *position)
{
    return position_distance(&place->position, position) <= SIGHT_METRES / 2;
}

/* The server's command that goes to such a place. */
static inline const char *place_command(enum place_kind kind)
{
    return kind == PLACE_DUNGEON ? "teledungeon" : "telepoi";
}

struct itinerary {
    const char *name;
    const struct place **places;
    size_t count;
};

enum object_kind {
    OBJECT_ANY,
    OBJECT_PORTAL,
    OBJECT_DOOR,
    OBJECT_MONSTER,
    OBJECT_PLAYER,
    OBJECT_NPC,
    OBJECT_ITEM,
    OBJECT_LIFESTONE,
    OBJECT_CORPSE,
};

enum pick {
    PICK_NEAREST,
    PICK_RANDOM,
};

struct selector {
    const char *name; /* with * and ? as in the shell, in any letter case; NULL for any */
    enum object_kind kind;
    double within; /* metres; 0 stands for SIGHT_METRES */
    enum pick pick;
};

/* It holds if all that is given holds. */
struct condition {
    const struct selector *sees;
    const struct place *near;
    double chance;
};

/* A value is drawn evenly from it. */
struct range {
    double least, most;
};

enum failure_rule {
    ON_FAILURE_FAIL, /* the step round it fails too; at the top, the bot starts again */
    ON_FAILURE_CONTINUE,
    ON_FAILURE_RETRY,
    ON_FAILURE_STOP,
};

enum route_stop {
    STOP_NEXT,
    STOP_FIRST, /* the one at which this client begins the route */
};

struct step_list {
    const struct step *items;
    size_t count;
};

/* An action uses only the members whose keys it takes. What was not given is zero. */
struct step {
    const struct action *action;
    const char *where; /* such as "fighter: steps[2]" */
    const struct condition *only_if, *unless;
    double timeout;
    enum failure_rule on_failure;
    bool may_fail; /* it, and the steps within it, without failing the workload verdict */
    const char *time_as;
    double weight;

    struct step_list steps;
    struct range times, duration;
    const struct selector *target;
    const struct place *place;
    const struct itinerary *route;
    enum route_stop stop;
    double within, power;
    enum pace pace;
    bool open_doors;
    struct text_list text;
    const char *recipient, *expect, *name, *item;
};

struct program {
    const char *name;
    struct step_list setup; /* once, after the first entry into the world */
    struct step_list steps; /* over and over */
};
