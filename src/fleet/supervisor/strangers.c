/* Holds the number of players that the server reports against the most that can be ours. */

#include "fleet/guards.h"
#include "fleet/supervisor/supervisor_local.h"

/* A second reading must agree within this time, since one may have crossed a login of ours. */
#define CONFIRM_SECONDS 60.0

/* The most of our own players that were online between the question and the answer; -1 if that is
 * too long ago to know. */
static int most_of_ours(const struct supervisor *supervisor, double asked, double now)
{
    const struct stranger_watch *watch = &supervisor->strangers;
    int most = 0;
    for (size_t back = 1; back <= MIN(watch->seconds, WATCH_SECONDS); back++) {
        const struct counted_second *second =
            &watch->recent[(watch->seconds - back) % WATCH_SECONDS];
        if (second->elapsed <= asked)
            return most + supervisor->plan->has_operator +
                   plan_players_elsewhere(supervisor->plan,
                                          timetable_most_clients(&supervisor->timetable,
                                                                 asked - GUARD_GHOST_SECONDS -
                                                                     GUARD_SHARD_LEEWAY_SECONDS,
                                                                 now + GUARD_SHARD_LEEWAY_SECONDS));
        most = MAX(most, second->accounts_online);
    }
    return -1;
}

void strangers_check_second(struct supervisor *supervisor, const struct second_dispatch *second)
{
    struct stranger_watch *watch = &supervisor->strangers;
    double now = second->counters.elapsed;
    watch->recent[watch->seconds++ % WATCH_SECONDS] =
        (struct counted_second){now, second->accounts_online};
    if (second->population < 0 || supervisor->status != RUN_RUNNING)
        return;
    int ours = most_of_ours(supervisor, second->population_asked, now);
    if (ours < 0 || second->population <= ours)
        return;
    bool confirmed = watch->last_excess > 0 && now < watch->last_excess + CONFIRM_SECONDS;
    watch->last_excess = now;
    if (!confirmed)
        return;
    char evidence[80] = "";
    text_append(evidence, sizeof evidence, "%d online, at most %d of them ours", second->population,
                ours);
    struct error error;
    guard_stop_for_players(supervisor->plan, evidence, &error);
    supervisor_event(supervisor, EVENT_OTHER_PLAYERS, "%s", error.message);
    supervisor_stop(supervisor, RUN_FAILED, &error);
}
