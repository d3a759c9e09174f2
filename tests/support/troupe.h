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
    struct bot *bot;
    bool finished;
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

void troupe_run_until(struct troupe *troupe, double time);

/* Until every actor has played its steps. */
void troupe_finish(struct troupe *troupe);
