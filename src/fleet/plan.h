/* All that is settled before a run starts. Every process of the run inherits it. */
#pragma once

#include <netinet/in.h>
#include <sys/types.h>

#include "fleet/accounts.h"
#include "fleet/network/address.h"
#include "fleet/share.h"
#include "fleet/survey/landblock_list.h"
#include "results/store/run.h"
#include "scenario/scenario.h"
#include "standin/standin.h"

struct plan_request {
    const char *server;        /* HOST[:PORT]; NULL for the stand-in */
    const char *dat_directory; /* NULL for the generated world */
    const char *gazetteer;     /* or NULL */
    bool operates_server;
    const char *operator_account, *operator_password; /* NULL: no operator */
    int shard, shard_count;                           /* from 1; both 0 for a whole run */
    double start_at;                                  /* Unix time, or 0 for at once */
};

struct plan {
    const struct scenario *scenario;
    struct dat_files files;
    struct client_rules rules;
    struct world *world;              /* NULL if the files are the user's */
    struct landblock_list landblocks; /* of a survey */

    bool standin;
    struct sockaddr_in server;
    char server_text[272]; /* HOST:PORT */

    int shard, shard_count; /* these three are as requested */
    double start_at;

    struct share share;           /* the clients that this machine runs */
    struct credentials *accounts; /* for each of the scenario's clients, as are the programs */
    const struct program **programs;
    bool has_operator;
    bool operator_elsewhere; /* in the first shard; only its character is known here */
    struct credentials operator_login;
    struct secret tell_key;

    /* The caller's to fill in: */
    uint64_t seed;
    int workers;
    bool virtual_time;
    bool allow_players;
    int traced_client; /* from 1; or 0 */
    bool rehearsal;    /* it stops where the ramp would begin */
    enum planted_leak planted_leak;
    bool leaky_standin;
    pid_t server_process;   /* or 0 */
    const char *server_log; /* or NULL */
    bool profile;
    struct server_address live; /* of --live; without it, the host is empty */
};

/*
 * Applies the guard, opens the world, checks the scenario's places against it, and works out the
 * accounts. Nothing is sent to the server. Release it whether or not it succeeded.
 */
bool plan_init(struct plan *plan, struct scenario *scenario, const struct plan_request *request,
               struct error *error);
void plan_release(struct plan *plan);

/* For a process that has no more use for the data files, or the generated world. */
void plan_release_world(struct plan *plan);

/* The most players that the other shards can have on the server, their operator included, while the
 * whole fleet has at most that many clients. */
int plan_players_elsewhere(const struct plan *plan, int clients);

/* False if this is a shard of a run that is over by `now`, which is Unix time. */
bool plan_check_start(const struct plan *plan, double now, struct error *error);

/* Whether the checker watches the run. */
bool plan_is_checked(const struct plan *plan);

struct standin_options plan_standin_options(const struct plan *plan);
