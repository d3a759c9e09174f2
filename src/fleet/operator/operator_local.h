/* What lies between the operator's script and the run. */
#pragma once

#include <lauxlib.h>

#include "fleet/operator/operator.h"
#include "fleet/operator/replies.h"
#include "fleet/operator/signed_tell.h"

/* A bot of another shard. */
struct remote_bot {
    uint32_t serial;    /* of its last request */
    double clock_ahead; /* of ours, less the time that the tell took */
};

struct operator_script {
    const struct plan *plan;
    struct client *client;
    struct operator_hooks hooks;
    struct bot *bot;
    double now;
    struct run_phase phase;
    bool is_ready, is_leaving;

    char marks[2][40]; /* of which the awaited reply holds one */
    char *reply;       /* NULL until it has come */

    struct counter_sample poll;   /* what this poll has read */
    struct counter_sample unsent; /* what operator_take_figures has yet to take */
    struct server_heap heap;      /* at the last poll; or all zero */
    bool allocation_has_stalled;

    ARRAY(struct move_request) requests;
    size_t requests_taken;          /* by the script */
    struct remote_bot *remote_bots; /* for each client */
    ARRAY(struct move_request) unacknowledged;
};

/* operator.c */
void operator_type(struct operator_script *script, const char *command, const char *arguments);

/* remote_bots.c */
void remote_bots_acknowledge(struct operator_script *script); /* what came since the last call */
void remote_bots_tell(struct operator_script *script, enum tell_kind kind, int client,
                      const char *character);

/* bindings.c: the module "host", which lua/types/host.lua describes. */
extern const luaL_Reg operator_bindings[];
