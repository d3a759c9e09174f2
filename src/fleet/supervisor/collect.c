/* Joins what the workers report, and hands it to the recorder. */

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "fleet/supervisor/supervisor_local.h"

/* Virtual seconds pass too fast to ask the system about each. */
#define MEASURE_PERIOD_SECONDS 0.05

/* The first stage takes in the first login, which comes before it. */
static void record_stages(struct supervisor *supervisor, size_t at_least, double elapsed)
{
    const struct timetable *timetable = &supervisor->timetable;
    for (; supervisor->stages_recorded < timetable->stages.count; supervisor->stages_recorded++) {
        const struct timed_stage *timed = &timetable->stages.items[supervisor->stages_recorded];
        bool begun = timed->start <= elapsed && supervisor->status == RUN_RUNNING;
        if (supervisor->stages_recorded >= at_least && !begun)
            return;
        recorder_stage(supervisor->recorder,
                       &(struct stage){timed->stage.name,
                                       supervisor->stages_recorded ? timed->start : 0, timed->end,
                                       timed->stage.clients, timed->stage.warm_up,
                                       timed->stage.drain});
    }
}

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

/* A worker that was stalled over that second, or has ended, counts as it last stood; but the
 * clients of one that died are gone. */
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
    sum->population = MAX(sum->population, child->latest.population);
    child->latest.population = -1;
    counter_sample_drop_server(&child->latest.counters);
}

void collect_seconds(struct supervisor *supervisor)
{
    double elapsed;
    while (!isinf(elapsed = next_whole_second(supervisor))) {
        struct second_dispatch sum = {counter_sample_at(elapsed), 0, -1};
        for (int i = 0; i < supervisor->plan->workers; i++)
            add_worker(&sum, &supervisor->children[i]);
        if (machine_now() >= supervisor->measured_at + MEASURE_PERIOD_SECONDS) {
            supervisor->measured_at = machine_now();
            machine_process_usage(getpid(), &supervisor->usage);
        }
        sum.counters.value[COUNTER_PROCESS_RSS_BYTES] += supervisor->usage.resident_bytes;
        sum.counters.value[COUNTER_PROCESS_CPU_SECONDS] += supervisor->usage.cpu_seconds;

        supervisor->latest = sum.counters;
        record_stages(supervisor, 0, elapsed);
        watch_second(supervisor, &sum);
        recorder_counters(supervisor->recorder, &sum.counters);
        watch_abort_conditions(supervisor);
    }
}

static void collect_timings(struct supervisor *supervisor, const struct dispatch *dispatch)
{
    const struct timings_dispatch *heading = &dispatch->body.timings;
    struct timings *timings = &supervisor->scratch;
    memset(timings, 0, sizeof *timings);
    timings->succeeded = heading->succeeded;
    timings->failed = heading->failed;
    size_t split = heading->durations_size;
    histogram_merge_encoded(&timings->durations, dispatch->tail, split);
    histogram_merge_encoded(&timings->own_shares, dispatch->tail + split,
                            dispatch->tail_size - split);
    if (supervisor->timetable.stages.count == 0) /* the first login failed */
        timetable_open(&supervisor->timetable, supervisor->plan->scenario, 0);
    record_stages(supervisor, (size_t)heading->stage + 1, 0);
    recorder_timings(supervisor->recorder, heading->stage, heading->operation, heading->start,
                     heading->end, timings);

    struct progress_line *progress = &supervisor->progress;
    progress->failed += timings->failed;
    if (strcmp(heading->operation, "ping") == 0)
        histogram_merge(&progress->pings, &timings->durations);
}

static void write_frame(struct supervisor *supervisor, const struct visit *visit,
                        const struct dispatch *dispatch)
{
    const char *folder = supervisor->plan->scenario->render.folder;
    if (!folder || supervisor->frames_unwritable)
        return;
    char place[DISPATCH_NAME_BYTES];
    text_copy(place, sizeof place, visit->place);
    for (char *at = place; *at; at++)
        *at = isalnum((unsigned char)*at) ? *at : '_';
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/run%lld-client%d-%s-lap%d.png", folder,
             (long long)recorder_run_id(supervisor->recorder), visit->client, place, visit->lap);
    mkdir(folder, ACCESSPERMS);
    FILE *file = fopen(path, "wbe");
    bool written = file && fwrite(dispatch->tail, dispatch->tail_size, 1, file) == 1;
    supervisor->frames_unwritable = (file && fclose(file) != 0) || !written;
    if (supervisor->frames_unwritable)
        supervisor_event(supervisor, "frames-unwritable",
                         "cannot write %s (%s); frames go only into the database from here on",
                         path, strerror(errno));
}

static void collect_event(struct supervisor *supervisor, const struct event_dispatch *event)
{
    recorder_event(supervisor->recorder,
                   &(struct run_event){event->elapsed, event->client, event->kind, event->detail,
                                       event->failure});
    if (event->client == EVENT_NO_CLIENT && supervisor->opened &&
        strcmp(event->kind, EVENT_SERVER_BUSIEST) != 0)
        progress_note(&supervisor->progress, "%s", event->detail);
}

static void collect_notice(struct supervisor *supervisor, const struct event_dispatch *event)
{
    enum notice_verdict verdict = notices_add(&supervisor->notices, event->kind, event->detail);
    if (verdict != NOTICE_OLD)
        collect_event(supervisor, event);
    if (verdict == NOTICE_LAST)
        supervisor_event(supervisor, event->kind,
                         "that is the limit of %d different ones; any more are only counted",
                         NOTICES_PER_KIND);
}

void collect_dispatch(struct child *child, const struct dispatch *dispatch)
{
    struct supervisor *supervisor = child->supervisor;
    const struct visit_dispatch *stop = &dispatch->body.visit;
    const struct visit visit = {stop->elapsed, stop->client, stop->lap, stop->place};
    struct ledger ledger;
    switch (dispatch->kind) {
    case DISPATCH_SECOND:
        ARRAY_PUSH(NULL, &child->seconds, dispatch->body.second);
        collect_seconds(supervisor);
        break;
    case DISPATCH_TIMINGS:
        collect_timings(supervisor, dispatch);
        break;
    case DISPATCH_EVENT:
        if (dispatch->body.event.once)
            collect_notice(supervisor, &dispatch->body.event);
        else
            collect_event(supervisor, &dispatch->body.event);
        break;
    case DISPATCH_CHECKPOINT:
        memcpy(&ledger, dispatch->tail, sizeof ledger);
        recorder_checkpoint(supervisor->recorder, &visit, &ledger);
        break;
    case DISPATCH_FRAME:
        recorder_frame(supervisor->recorder, &visit, dispatch->tail, dispatch->tail_size);
        write_frame(supervisor, &visit, dispatch);
        break;
    case DISPATCH_DRAINED:
        recorder_drain(supervisor->recorder, &dispatch->body.drained.counters,
                       dispatch->body.drained.collected);
        break;
    default:
        break;
    }
}
