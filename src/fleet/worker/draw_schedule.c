#include "fleet/worker/draw_schedule.h"

#include <math.h>

/* Many frames long, so that a burst's last one overruns it by little. */
#define ROUND_SECONDS 0.1

static double burst_after(const struct draw_schedule *schedule, double time, double round)
{
    return (ceil(time / round - schedule->phase) + schedule->phase) * round;
}

double draw_schedule_next_frame(const struct draw_schedule *schedule, double last_turn, double now)
{
    /* A burst may use only the time that was saved up before it began. Otherwise long and short
     * bursts would alternate. */
    double start = fmax(now, burst_after(schedule, schedule->paid_until, ROUND_SECONDS));
    double turn = last_turn + schedule->period;
    return start < turn ? burst_after(schedule, turn, fmin(ROUND_SECONDS, schedule->period))
                        : start;
}

double draw_schedule_take_turn(struct draw_schedule *schedule, double last_turn, double now,
                               double seconds, double share)
{
    double last_round = burst_after(schedule, now - 2 * ROUND_SECONDS, ROUND_SECONDS);
    schedule->paid_until = fmax(schedule->paid_until, last_round) + seconds / share;
    return fmax(last_turn + schedule->period, now - fmin(ROUND_SECONDS, schedule->period));
}
