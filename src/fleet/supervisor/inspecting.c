/* Looks into the server while the fleet runs: its profile, its heap, its log and its slow moments.
 */

#include <event2/event.h>

#include "fleet/inspector/heap_census.h"
#include "fleet/inspector/profiler.h"
#include "fleet/supervisor/error_tally.h"
#include "fleet/supervisor/spikes.h"
#include "fleet/supervisor/supervisor_local.h"
#include "metrics/operations.h"

#define LAST_CENSUS_SECONDS 20.0 /* that the end of a run waits for one */

/* By then every worker has reported a spike's end, and the profiler its samples. */
#define SPIKE_DELAY_SECONDS 3.0

struct inspecting {
    struct inspector inspector;
    struct profiler *profiler; /* or NULL */
    struct heap_census census;
    size_t stages_censused;
    struct error_tally *errors; /* or NULL */
    struct activity activity;
    struct spike_finder spikes;
};

static void complain(void *context, const char *kind, const char *detail)
{
    struct supervisor *supervisor = context;
    if (notices_add(&supervisor->notices, kind, detail) != NOTICE_OLD)
        supervisor_event(supervisor, kind, "%s", detail);
}

void inspecting_start(struct supervisor *supervisor)
{
    const struct plan *plan = supervisor->plan;
    if (plan->virtual_time)
        return;
    struct inspecting *inspecting = supervisor->inspecting = HEAP_NEW(NULL, struct inspecting);
    inspecting->inspector =
        (struct inspector){supervisor->events, supervisor->recorder, plan->server_process,
                           supervisor->origin, supervisor,           complain};
    inspecting->census.inspector = &inspecting->inspector;
    if (plan->server_log) {
        inspecting->errors = HEAP_NEW(NULL, struct error_tally);
        error_tally_init(inspecting->errors, plan->server_log, plan->scenario->known_errors);
    }
    if (supervisor->description.profiler)
        inspecting->profiler =
            profiler_create(&inspecting->inspector, supervisor->description.profiler);
    else if (plan->profile)
        supervisor_event(supervisor, EVENT_PROFILER_FAILED, "the run goes on without a profile: %s",
                         supervisor->profiler_lack.message);
}

void inspecting_choose_profiler(struct supervisor *supervisor)
{
    if (!supervisor->plan->profile)
        return;
    const char *name = supervisor->description.profiler =
        profiler_choose(supervisor->plan->server_process, &supervisor->profiler_lack);
    if (name && strcmp(name, PROFILER_PERF) != 0)
        progress_note(&supervisor->progress, "%s samples the server, since %s", name,
                      supervisor->profiler_lack.message);
}

void inspecting_add_timings(struct inspecting *inspecting, const struct timings_dispatch *heading,
                            const struct timings *timings)
{
    if (!inspecting)
        return;
    activity_add(&inspecting->activity, heading->operation, heading->start, heading->end,
                 timings->succeeded + timings->failed);
    if (strcmp(heading->operation, operation_table[OPERATION_PING].name) == 0)
        spikes_add_pings(&inspecting->spikes, heading->start, heading->end, timings);
}

void inspecting_add_counters(struct inspecting *inspecting, struct counter_sample *sample)
{
    if (inspecting && inspecting->profiler)
        profiler_take_counters(inspecting->profiler, sample);
    if (inspecting && inspecting->errors && inspecting->errors->lines > 0)
        sample->value[COUNTER_SERVER_EXCEPTIONS] = (double)inspecting->errors->exceptions;
}

static void record_spikes(struct inspecting *inspecting, double over_by)
{
    for (struct spike spike; spikes_take(&inspecting->spikes, over_by, &spike);) {
        struct activity_text doing =
            activity_between(&inspecting->activity, spike.start, spike.end);
        spike.doing = doing.text;
        if (inspecting->profiler)
            profiler_mark_spike(inspecting->profiler, &spike);
        recorder_spike(inspecting->inspector.recorder, &spike);
    }
}

static bool census_is_due(const struct supervisor *supervisor, double elapsed)
{
    size_t begun = supervisor->stages_recorded;
    if (!supervisor->plan->server_process || supervisor->watch.process_lost ||
        supervisor->server_is_standin || supervisor->status != RUN_RUNNING ||
        supervisor->inspecting->stages_censused == begun)
        return false;
    const struct timed_stage *timed = &supervisor->timetable.stages.items[begun - 1];
    return timed->stage.drain && elapsed >= timed->end - heap_census_lead(timed->stage.hold);
}

void inspecting_update(struct supervisor *supervisor)
{
    struct inspecting *inspecting = supervisor->inspecting;
    if (!inspecting)
        return;
    double elapsed = machine_now() - supervisor->origin;
    record_spikes(inspecting, supervisor->latest.elapsed - SPIKE_DELAY_SECONDS);
    if (inspecting->profiler)
        profiler_update(inspecting->profiler, &supervisor->timetable, supervisor->stages_recorded);
    if (inspecting->errors)
        error_tally_update(inspecting->errors, supervisor->recorder, &inspecting->activity, elapsed,
                           false);
    heap_census_update(&inspecting->census);
    if (census_is_due(supervisor, elapsed)) {
        inspecting->stages_censused = supervisor->stages_recorded;
        heap_census_start(&inspecting->census);
    }
}

static void await_census(struct supervisor *supervisor)
{
    struct heap_census *census = &supervisor->inspecting->census;
    double deadline = machine_now() + LAST_CENSUS_SECONDS;
    while (census->tool && supervisor->status == RUN_RUNNING && machine_now() < deadline)
        event_base_loop(supervisor->events, EVLOOP_ONCE);
    if (census->tool && supervisor->status == RUN_RUNNING)
        complain(supervisor, EVENT_CENSUS_FAILED,
                 "no census of the server's heap: the run was over first; make its drain longer");
    heap_census_release(census);
}

void inspecting_finish(struct supervisor *supervisor)
{
    struct inspecting *inspecting = supervisor->inspecting;
    if (!inspecting)
        return;
    record_spikes(inspecting, INFINITY);
    if (inspecting->profiler)
        profiler_finish(inspecting->profiler, &supervisor->timetable, supervisor->stages_recorded);
    profiler_destroy(inspecting->profiler);
    inspecting->profiler = NULL;
    await_census(supervisor);
    if (inspecting->errors) {
        error_tally_update(inspecting->errors, supervisor->recorder, &inspecting->activity,
                           supervisor->latest.elapsed, true);
        error_tally_release(inspecting->errors);
    }
    heap_free(inspecting->errors);
    activity_release(&inspecting->activity);
    ARRAY_RELEASE(&inspecting->spikes.found);
    heap_free(inspecting);
    supervisor->inspecting = NULL;
}
