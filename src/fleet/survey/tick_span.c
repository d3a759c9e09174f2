#include "fleet/survey/tick_span.h"

#include <math.h>

#define ROUNDING_SECONDS 0.00005 /* a mean has four decimals */

#define TOLERATED_SECONDS 0.0001
#define TOLERATED_SHARE   0.25

void tick_span_add(struct tick_span *span, const struct busy_landblock *reading)
{
    if (span->readings++ == 0)
        span->first = *reading;
    span->last = *reading;
}

/* The server wipes each window when it is full. Both count the same ticks, so a window that counted
 * fewer than the other was wiped between the readings. The short one has the smaller error. */
struct tick_estimate tick_span_estimate(const struct tick_span *span)
{
    const struct landblock_window *before = span->first.windows;
    const struct landblock_window *after = span->last.windows;
    double ticks = fmax(after[0].ticks - before[0].ticks, after[1].ticks - before[1].ticks);
    if (ticks <= 0)
        return (struct tick_estimate){NAN, NAN};
    size_t i = after[0].ticks - before[0].ticks == ticks ? 0 : 1;
    return (struct tick_estimate){
        (after[i].ticks * after[i].mean_seconds - before[i].ticks * before[i].mean_seconds) / ticks,
        ROUNDING_SECONDS * (after[i].ticks + before[i].ticks) / ticks};
}

double tick_span_milliseconds(const struct tick_span *span)
{
    struct tick_estimate tick = tick_span_estimate(span);
    bool is_known = tick.error <= TOLERATED_SHARE * tick.seconds ||
                    (tick.error <= TOLERATED_SECONDS && tick.error < tick.seconds);
    return is_known ? round(1e5 * tick.seconds) / 100 : NAN;
}
