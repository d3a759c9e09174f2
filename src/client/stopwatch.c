/* Times operations by the rule that they run from when they were due. */

#include <stdarg.h>
#include <stdio.h>

#include "client/client_local.h"

struct stopwatch stopwatch_start(const struct client *client, enum operation operation)
{
    return (struct stopwatch){true, operation, client->now - client->lateness, client->lateness};
}

static void stop(struct client *client, struct stopwatch *watch, bool succeeded, double time)
{
    watch->running = false;
    struct timing timing = {operation_table[watch->operation].name, succeeded,
                            MAX(time - watch->start, 0), watch->own_seconds};
    client->hooks.timed(client->hooks.context, &timing);
}

void stopwatch_succeed(struct client *client, struct stopwatch *watch, double received)
{
    if (watch->running)
        stop(client, watch, true, received);
}

void stopwatch_abandon(struct client *client, struct stopwatch *watch, double time)
{
    if (watch->running)
        stop(client, watch, false, time);
}

void stopwatch_fail(struct client *client, struct stopwatch *watch, double time, const char *cause,
                    const char *format, ...)
{
    if (!watch->running)
        return;
    stop(client, watch, false, time);
    char kind[64];
    char detail[512];
    snprintf(kind, sizeof kind, "%s-%s", operation_table[watch->operation].name, cause);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    client->hooks.failed(client->hooks.context, kind, detail);
}
