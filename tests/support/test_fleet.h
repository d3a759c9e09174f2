/*
 * A few whole clients with bots in one process, for tests that look inside them. They play on the
 * server in PORTALSTORM_SERVER, as the lab sets it; without one, on the stand-in in virtual time.
 */
#pragma once

#include "fleet/network/network.h"
#include "fleet/plan.h"

enum {
    TEST_FLEET_MOST_CLIENTS = 16
};

struct test_client {
    struct test_fleet *fleet;
    struct credentials credentials;
    struct client *client;
    struct endpoint *endpoint;
    struct scenario *script;
    const struct program *program;
    struct bot_fleet bot_fleet;
    struct bot *bot;
    bool may_fail; /* without failing the test */
    bool finished;
    size_t timings;
    char script_error[600];
    double start_time; /* its bot stands still until then */
    double closed_at;  /* of its last connection */
    double due;
};

struct test_fleet {
    struct scenario *scenario;
    struct plan plan;
    struct ledger ledger;
    struct assets *assets;
    struct event_base *events;
    struct network *network;
    double now;
    struct test_client members[TEST_FLEET_MOST_CLIENTS];
    size_t count;
};

/* Any failure of a client or a bot fails the test. */
struct test_fleet *test_fleet_create(const char *prefix);
void test_fleet_destroy(struct test_fleet *fleet);

struct test_client *test_fleet_add(struct test_fleet *fleet, enum liveness_rule liveness);

/* Gives it steps, in JSON, to play once. It logs in when they need it to. */
void test_client_play(struct test_client *member, const char *steps);

/* Gives it a bot in Lua, which has finished once it has timed or checked "script". False if
 * `portalstorm check` would refuse that. */
bool test_client_play_script(struct test_client *member, const char *source);

void test_fleet_run_until(struct test_fleet *fleet, double time);

/* Until every client has played its steps. */
void test_fleet_finish(struct test_fleet *fleet);
