/* Only the supervisor sees all the workers. Left to share the idle time among themselves, the one
 * that had most would keep it. */

#include "fleet/supervisor/allowance.h"

#include "fleet/machine.h"
#include "fleet/supervisor/supervisor_local.h"

/* In cores. Frames leave as much CPU idle as everything else uses, within these bounds, so that the
 * server has room for its bursts. */
#define LEAST_HEADROOM 0.03
#define MOST_HEADROOM  1.0

#define SHORTEST_SPAN_SECONDS 0.5 /* the system counts in hundredths */

double allowance_for_each(int cores, double spare, double workers_use, int workers)
{
    double others = fmax(cores - spare - workers_use, 0);
    return fmax(cores - others - CLAMP(others, LEAST_HEADROOM, MOST_HEADROOM), 0) / workers;
}

void allowance_update(struct supervisor *supervisor)
{
    const struct plan *plan = supervisor->plan;
    struct machine_reading *before = &supervisor->machine;
    if (plan->virtual_time || !plan->scenario->render.enabled || !supervisor->shares_machine ||
        machine_now() < before->time + SHORTEST_SPAN_SECONDS)
        return;
    struct machine_reading now = {machine_now(), machine_spare_seconds(), 0};
    for (int i = 0; i < plan->workers; i++) {
        struct process_usage usage;
        if (!machine_process_usage(supervisor->children[i].process, &usage))
            return;
        now.workers_seconds += usage.cpu_seconds;
    }
    double span = now.time - before->time;
    double spare = (now.spare_seconds - before->spare_seconds) / span;
    double used = (now.workers_seconds - before->workers_seconds) / span;
    struct dispatch dispatch = {
        DISPATCH_ALLOWANCE,
        .body.cores = allowance_for_each(machine_all_cores(), spare, used, plan->workers)};
    if (before->time > 0 && !isnan(spare))
        supervisor_tell_workers(supervisor, &dispatch);
    *before = now;
}
