/* Times operations by the rule that they run from when they were due. */

#include <stdarg.h>
#include <stdio.h>

#include "client/client_local.h"

struct stopwatch stopwatch_start(const struct client *client, enum operation operation)
{
    return (struct stopwatch){true, operation, client->now - client->lateness, client->lateness};
}

void stopwatch_stop(struct client *client, struct stopwatch *watch, double time,
                    enum timing_outcome outcome)
{
    if (!watch->running)
        return;
    watch->running = false;
    struct timing timing = {operation_table[watch->operation].name, outcome,
                            MAX(time - watch->start, 0), watch->own_seconds};
    client->hooks.timed(client->hooks.context, &timing);
}

void stopwatch_succeed(struct client *client, struct stopwatch *watch, double received)
{
    stopwatch_stop(client, watch, received, TIMING_SUCCEEDED);
}

void stopwatch_fail(struct client *client, struct stopwatch *watch, double time,
                    enum timing_outcome outcome, const char *format, ...)
{
    if (!watch->running)
        return;
    stopwatch_stop(client, watch, time, outcome);
    char kind[64];
    char detail[512];
    snprintf(kind, sizeof kind, "%s-%s", operation_table[watch->operation].name,
             outcome == TIMING_REFUSED ? "refused" : "unanswered");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    client->hooks.failed(client->hooks.context, kind, detail);
}
