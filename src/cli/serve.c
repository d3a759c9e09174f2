/* portalstorm serve */

#include <stdio.h>
#include <stdlib.h>

#include "cli/command.h"
#include "fleet/network/address.h"
#include "fleet/network/listener.h"

static bool serve_world(struct standin_options options, uint16_t port, struct error *error)
{
    struct listener listener;
    if (!listener_open(&listener, port, error))
        return false;
    printf("the stand-in is listening on 127.0.0.1:%u\n", listener.port);
    fflush(stdout);
    bool served = listener_serve(&listener, options, error);
    listener_close(&listener);
    return served;
}

static int serve(const struct arguments *arguments)
{
    struct error error;
    int64_t port = DEFAULT_SERVER_PORT;
    int64_t sessions = 0;
    if (!arguments_integer(arguments, "port", 0, UINT16_MAX - 1, &port, &error) ||
        !arguments_integer(arguments, "sessions", 1, UINT16_MAX - 1, &sessions, &error))
        return error_report(&error);
    struct world *world = world_create(WORLD_STANDARD, &error);
    const char *password = getenv("PORTALSTORM_OPERATOR_PASSWORD");
    struct standin_options options = {
        .world = world,
        .session_limit = (uint32_t)sessions,
        .admin_account = password ? getenv("PORTALSTORM_OPERATOR") : NULL,
        .admin_password = password,
    };
    bool served = world && serve_world(options, (uint16_t)port, &error);
    world_destroy(world);
    return served ? EXIT_PASSED : error_report(&error);
}

static const struct flag flags[] = {
    {"port", "N", "This UDP port and the next (9000); 0 finds a free pair", NULL},
    {"sessions", "N", "Refuse more sessions than this, as ACE would", NULL},
    {NULL},
};

const struct command command_serve = {
    "serve", "", 0, 0, "Run the stand-in server alone, on loopback", flags, serve};
