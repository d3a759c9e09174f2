/*
 * When a run begins. With --start-at, the first login is made ahead of that time, so that the
 * stages begin on it in every shard however long each one's login took.
 */

#include <time.h>

#include "base/moment.h"
#include "fleet/supervisor/supervisor_local.h"

/* An ACE that has just started takes seconds over each of its first logins. */
#define LONGEST_LEAD_SECONDS 30.0

/* A run's clock starts a whole number of seconds before --start-at, so that all shards take their
 * samples together. One that comes late keeps the others' clock; a whole run has nobody to join. */
static void begin(struct supervisor *supervisor, double now)
{
    const struct plan *plan = supervisor->plan;
    double lead = fmax(ceil(plan->start_at - now), 0);
    double start_at = plan->start_at > 0 ? plan->start_at : NAN;
    double origin = !isnan(start_at) && (lead > 0 || plan->shard_count) ? start_at - lead : now;
    struct start start = {machine_now() - (now - origin), start_at - origin};
    supervisor->origin = start.origin;
    supervisor->description.started_at = (int64_t)origin;
    supervisor->shard = (struct shard){
        plan->shard,   plan->shard_count, plan->share.count,   start_at,           lead,
        plan->standin, .late = NAN,       .server_clock = NAN, .clock_behind = NAN};
    struct error error;
    supervisor->recorder = describe_run(supervisor, &error);
    plan_release_world(supervisor->plan);
    if (!supervisor->recorder) {
        supervisor_stop(supervisor, RUN_FAILED, &error);
        return;
    }
    inspecting_start(supervisor);
    supervisor_tell_workers(supervisor, &(struct dispatch){DISPATCH_START, .body.start = start});
}

void start_when_due(struct supervisor *supervisor)
{
    for (int i = 0; i < supervisor->plan->workers; i++)
        if (!supervisor->children[i].ready || supervisor->status != RUN_RUNNING)
            return;
    double now = machine_unix_time();
    struct error error;
    if (!plan_check_start(supervisor->plan, now, &error)) {
        error.code = EXIT_RUN_FAILED;
        supervisor_stop(supervisor, RUN_FAILED, &error);
    } else if (supervisor->plan->start_at - now <= LONGEST_LEAD_SECONDS) {
        begin(supervisor, now);
    }
}

void start_announce(struct supervisor *supervisor)
{
    double start_at = supervisor->plan->start_at;
    if (start_at > machine_unix_time())
        progress_note(&supervisor->progress, "it starts at %s, in %s", moment_text(start_at).text,
                      duration_text(start_at - machine_unix_time()).text);
}

void start_note_opening(struct supervisor *supervisor, const struct opening *opening)
{
    const struct plan *plan = supervisor->plan;
    supervisor->opened = true;
    supervisor->search.session_limit = opening->session_limit;
    timetable_open(&supervisor->timetable, plan->scenario, opening->time);
    supervisor->server_is_standin = opening->standin;
    if (opening->standin)
        recorder_server_kind(supervisor->recorder, "standin");

    struct shard *shard = &supervisor->shard;
    shard->late = fmax(opening->late, 0);
    if (!plan->standin)
        shard->server_clock = opening->server_clock_ahead + shard->lead;
    if (plan->shard_count)
        recorder_shard(supervisor->recorder, shard);
    if (shard->late > 0)
        supervisor_event(supervisor, "late-start", "ready %s after --start-at %s, so it %s",
                         duration_text(shard->late).text, moment_text(plan->start_at).text,
                         plan->shard_count ? "joins the run in progress" : "starts now");
}
