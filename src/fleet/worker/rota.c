#include "fleet/worker/rota.h"

#include <math.h>

/* Many frames long, so that a burst's last one overruns it by little. */
#define ROUND_SECONDS 0.1

static double burst_after(const struct rota *rota, double time, double round)
{
    return (ceil(time / round - rota->phase) + rota->phase) * round;
}

double rota_next_frame(const struct rota *rota, double last_turn, double now)
{
    /* A burst may use only the time that was saved up before it began. Otherwise long and short
     * bursts would alternate. */
    double start = fmax(now, burst_after(rota, rota->paid_until, ROUND_SECONDS));
    double turn = last_turn + rota->period;
    return start < turn ? burst_after(rota, turn, fmin(ROUND_SECONDS, rota->period)) : start;
}

double rota_take_turn(struct rota *rota, double last_turn, double now, double seconds, double share)
{
    double last_round = burst_after(rota, now - 2 * ROUND_SECONDS, ROUND_SECONDS);
    rota->paid_until = fmax(rota->paid_until, last_round) + seconds / share;
    return fmax(last_turn + rota->period, now - fmin(ROUND_SECONDS, rota->period));
}
