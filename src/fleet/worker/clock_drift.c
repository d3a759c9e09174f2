/* A jump of the server's clock, or a change of delay, moves our clock's lead once. A wrong rate
 * moves it steadily. */

#include "fleet/worker/clock_drift.h"

#include <math.h>

#define SPACING_SECONDS 15.0 /* a client is sent the time every 20 s */

#define LEAST_RATE          0.01 /* a percentile is good to that */
#define SAME_RATE_SHARE     0.25
#define LEAST_DRIFT_SECONDS 1.5

enum {
    LEAST_STREAK = 3
};

static double rate_between(struct clock_point before, struct clock_point after)
{
    return (after.ours - before.ours) / (after.servers - before.servers) - 1;
}

double clock_drift_add(struct clock_drift *drift, double received, double server_time)
{
    struct clock_point before = drift->last;
    if (!(received >= before.ours + SPACING_SECONDS))
        return 0;
    drift->last = (struct clock_point){received, server_time};
    if (before.ours == 0)
        return 0;
    double rate = rate_between(before, drift->last);
    bool steady = drift->streak > 0 &&
                  fabs(rate - rate_between(drift->first, before)) <= SAME_RATE_SHARE * fabs(rate);
    drift->first = steady ? drift->first : before;
    drift->streak = steady ? drift->streak + 1 : 1;
    rate = rate_between(drift->first, drift->last);
    bool sure = drift->streak >= LEAST_STREAK &&
                fabs(rate) * (received - drift->first.ours) >= LEAST_DRIFT_SECONDS;
    return sure && isfinite(rate) && fabs(rate) >= LEAST_RATE ? rate : 0;
}
