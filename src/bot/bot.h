/* Plays a program on one client, through its controls alone. */
#pragma once

#include "bot/program.h"

struct bot;

enum travel {
    TRAVEL_BY_PORTALS,
    TRAVEL_BY_OPERATOR,
};

enum step_outcome {
    STEP_DONE,    /* or failed where "may_fail" allows it */
    STEP_SKIPPED, /* for what the bot saw, or where it was */
    STEP_FAILED,
    STEP_STOPPED, /* failed, and stopped the bot for good */
};

struct bot_options {
    const struct program *program; /* must outlive the bot, as must the client */
    struct client *client;
    uint64_t seed;
    size_t number; /* of the client: bots start a route at different places */
    enum travel travel;
    const struct place *gather; /* or NULL */

    void *context;
    void (*timed)(void *context, const struct timing *timing);
    void (*failed)(void *context, const char *cause, const char *detail);
    void (*checkpoint)(void *context, const char *place);
    void (*summon)(void *context, const struct place *place); /* asks the operator for a move */
    /* Of each step that asks something of the world, is timed or has a time limit. May be NULL. */
    void (*stepped)(void *context, const struct step *step, enum step_outcome outcome);
};

struct bot *bot_create(const struct bot_options *options);
void bot_destroy(struct bot *bot); /* NULL is allowed */

/* Call it between client_step and client_flush. Returns when it next needs a call; whatever wakes
 * the client can be sooner. */
double bot_update(struct bot *bot, double now);

/* Leaves what it was doing unfinished. The next update in the world starts from the top. */
void bot_reset(struct bot *bot, double now);

/* Whether such an object is in sight. The client must be in the world. */
bool bot_sees(struct bot *bot, const struct selector *selector);

/* How its steps to a place, or through a portal, have gone. */
enum travel_record {
    TRAVEL_UNTRIED,
    TRAVEL_SET_OUT,  /* for the first time, a moment ago */
    TRAVEL_STRANDED, /* it has failed, or tried for a minute, and never reached a place */
    TRAVEL_ARRIVED,
    TRAVEL_RECORD_COUNT,
};

enum travel_record bot_travel_record(const struct bot *bot);

/* From a step that logs off or vanishes until the one that logs in. */
bool bot_stays_offline(const struct bot *bot);
