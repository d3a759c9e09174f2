/*
 * A few whole clients with bots in one process, for tests that look inside them. They play on the
 * server in PORTALSTORM_SERVER, as the lab sets it; without one, on the stand-in in virtual time.
 */
#pragma once

#include "fleet/network/network.h"
#include "fleet/plan.h"

enum {
    TROUPE_MOST_ACTORS = 16
};

struct actor {
    struct troupe *troupe;
    struct credentials credentials;
    struct client *client;
    struct endpoint *endpoint;
    struct scenario *script;
    const struct program *program;
    struct bot_fleet fleet;
    struct bot *bot;
    bool may_fail; /* without failing the test */
    bool finished;
    char script_error[600];
    double cue;       /* its bot stands still until then */
    double closed_at; /* of its last connection */
    double due;
};

struct troupe {
    struct scenario *scenario;
    struct plan plan;
    struct ledger ledger;
    struct assets *assets;
    struct event_base *events;
    struct network *network;
    double now;
    struct actor actors[TROUPE_MOST_ACTORS];
    size_t count;
};

/* Any failure of a client or a bot fails the test. */
struct troupe *troupe_create(const char *prefix);
void troupe_destroy(struct troupe *troupe);

struct actor *troupe_add(struct troupe *troupe, enum liveness_rule liveness);

/* Gives it steps, in JSON, to play once. It logs in when they need it to. */
void actor_play(struct actor *actor, const char *steps);

/* Gives it a bot in Lua, which has finished once it has timed or checked "script". False if
 * `portalstorm check` would refuse that. */
bool actor_play_script(struct actor *actor, const char *source);

void troupe_run_until(struct troupe *troupe, double time);

/* Until every actor has played its steps. */
void troupe_finish(struct troupe *troupe);
