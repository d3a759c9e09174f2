/*
 * Ends a worker that has stopped reporting. Silence is counted in the supervisor's own ticks, so a
 * whole run that is suspended and resumed loses nobody.
 */

#include <signal.h>
#include <sys/wait.h>

#include "fleet/supervisor/supervisor_local.h"

enum {
    LONGEST_SILENT_TICKS = 90, /* of a second; by then a server has dropped all its clients */
    LONGEST_STOPPED_TICKS = 2, /* once the run is ending */
};

static bool is_ending(const struct supervisor *supervisor)
{
    const struct timetable *timetable = &supervisor->timetable;
    if (supervisor->status != RUN_RUNNING)
        return true;
    if (supervisor->plan->virtual_time || timetable->stages.count == 0)
        return false;
    return machine_now() - supervisor->origin >
           timetable->stages.items[timetable->stages.count - 1].end;
}

void watchdog_tick(struct supervisor *supervisor)
{
    for (int i = 0; i < supervisor->plan->workers; i++) {
        struct child *child = &supervisor->children[i];
        if (!child->process)
            continue;
        /* Until the start, a sound worker has nothing to report. */
        bool stopped = child_is_in_state(child->process, WSTOPPED);
        bool owes_reports = supervisor->origin > 0 || supervisor->status != RUN_RUNNING;
        child->silent_ticks = stopped || owes_reports ? child->silent_ticks + 1 : 0;
        if (child->silent_ticks <=
            (stopped && is_ending(supervisor) ? LONGEST_STOPPED_TICKS : LONGEST_SILENT_TICKS))
            continue;
        struct error error;
        error_set(&error, EXIT_RUN_FAILED,
                  "worker %d %s and reported nothing for %d s, so it was killed", i + 1,
                  stopped ? "was stopped by a signal" : "hung", child->silent_ticks - 1);
        supervisor_stop(supervisor, RUN_FAILED, &error);
        kill(child->process, SIGKILL);
    }
}
