/* Sends the supervisor what --trace prints of one client. */

#include <stdarg.h>
#include <stdio.h>

#include "fleet/worker/worker_local.h"
#include "metrics/operations.h"

bool member_is_traced(const struct member *member)
{
    return member->number != EVENT_NO_CLIENT &&
           client_ordinal(member->number) == member->worker->plan->traced_client;
}

void trace_line(struct member *member, const char *format, ...)
{
    if (!member_is_traced(member))
        return;
    struct dispatch dispatch = {DISPATCH_TRACE, .body.event.elapsed = member->worker->now};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(dispatch.body.event.detail, sizeof dispatch.body.event.detail, format, arguments);
    va_end(arguments);
    channel_send(member->worker->channel, &dispatch);
}

/* Pings and moves would bury the rest, and a failure has a line of its own. */
void trace_timing(struct member *member, const struct timing *timing)
{
    if (!member_is_traced(member) || timing->outcome != TIMING_SUCCEEDED ||
        strcmp(timing->operation, operation_table[OPERATION_PING].name) == 0 ||
        strcmp(timing->operation, operation_table[OPERATION_MOVE].name) == 0)
        return;
    if (isnan(timing->seconds))
        trace_line(member, "  %s holds", timing->operation);
    else
        trace_line(member, "  %s took %.1f ms", timing->operation, 1e3 * timing->seconds);
}
