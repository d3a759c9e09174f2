/* Joins the workers' counters into the fleet's, a second at a time. */

#include <unistd.h>

#include "fleet/supervisor/supervisor_local.h"

/* The next second that every worker has reported or passed, or infinity. */
static double next_whole_second(const struct supervisor *supervisor)
{
    double soonest = INFINITY;
    for (int i = 0; i < supervisor->plan->workers; i++) {
        const struct child *child = &supervisor->children[i];
        if (child->seconds.count > 0)
            soonest = fmin(soonest, child->seconds.items[0].counters.elapsed);
        else if (!child->done)
            return INFINITY;
    }
    return soonest;
}

/* A worker that was stalled during that second, or has ended, contributes its last figures. A
 * worker that died contributes no clients. */
static void add_worker(struct second_dispatch *sum, struct child *child)
{
    struct second_dispatch *queue = child->seconds.items;
    if (child->seconds.count > 0 && queue[0].counters.elapsed <= sum->counters.elapsed) {
        child->latest = queue[0];
        memmove(queue, queue + 1, --child->seconds.count * sizeof *queue);
    } else if (child->died && child->seconds.count == 0) {
        counter_sample_zero_levels(&child->latest.counters);
    }
    if (child->latest.counters.elapsed == 0)
        return;
    counter_sample_add(&sum->counters, &child->latest.counters);
    sum->accounts_online += child->latest.accounts_online;
    if (child->latest.population > sum->population) {
        sum->population = child->latest.population;
        sum->population_asked = child->latest.population_asked;
    }
    child->latest.population = -1;
    counter_sample_drop_server(&child->latest.counters);
}

void seconds_join(struct supervisor *supervisor)
{
    double elapsed;
    while (!isinf(elapsed = next_whole_second(supervisor))) {
        struct second_dispatch sum = {counter_sample_at(elapsed), .population = -1};
        for (int i = 0; i < supervisor->plan->workers; i++)
            add_worker(&sum, &supervisor->children[i]);
        if (machine_now() >= supervisor->measured_at + MEASURE_PERIOD_SECONDS) {
            supervisor->measured_at = machine_now();
            machine_process_usage(getpid(), &supervisor->usage);
        }
        sum.counters.value[COUNTER_PROCESS_RSS_BYTES] += supervisor->usage.resident_bytes;
        sum.counters.value[COUNTER_PROCESS_CPU_SECONDS] += supervisor->usage.cpu_seconds;

        supervisor->latest = sum.counters;
        collect_stages(supervisor, 0, elapsed);
        watch_second(supervisor, &sum);
        inspecting_add_counters(supervisor->inspecting, &sum.counters);
        allowance_update(supervisor);
        recorder_counters(supervisor->recorder, &sum.counters);
        search_note_second(&supervisor->search, &sum.counters);
        strangers_check_second(supervisor, &sum);
        abort_check_second(supervisor, &sum.counters);
        live_note_second(supervisor->live, &sum.counters, collect_present_stage(supervisor),
                         progress_phase(supervisor));
    }
}
