/* Runs the checker on the workers' observations, and stores what it finds. */

#include "fleet/supervisor/supervisor_local.h"

enum {
    MOST_EVENTS = 1000, /* of a kind; the rest are only counted */
    MOST_NAMED = 2000,  /* anomalies that are grouped by their object's name as well */
    EVIDENCE_A_CAUSE = 2,
};

static void ask_for_evidence(struct supervisor *supervisor, const struct anomaly *anomaly)
{
    int *kept = &supervisor->checking.evidence[anomaly->cause][anomaly->is_known];
    if (!anomaly->starts_incident || *kept == EVIDENCE_A_CAUSE)
        return;
    ++*kept;
    struct dispatch request = {DISPATCH_SUMMONS,
                               .body.evidence = {anomaly->client, anomaly->cause, anomaly->guid,
                                                 anomaly->time, .known = anomaly->is_known}};
    supervisor_tell_workers(supervisor, &request);
    request.body.evidence.client = anomaly->witness;
    request.body.evidence.is_witness = true;
    if (anomaly->witness != NO_WITNESS && anomaly->witness != anomaly->client)
        supervisor_tell_workers(supervisor, &request);
}

static void record_anomaly(void *context, const struct anomaly *anomaly)
{
    struct supervisor *supervisor = context;
    struct checking *checking = &supervisor->checking;
    const struct cause_info *cause = &cause_table[anomaly->cause];
    const char *object = anomaly->is_bot ? "one of the bots" : anomaly->name;
    struct position_text place = spot_text(anomaly->spot);
    recorder_anomalies(supervisor->recorder,
                       &(struct anomaly_group){
                           cause->kind, cause->name, checking->named++ < MOST_NAMED ? object : "",
                           anomaly->is_known, 1, anomaly->starts_incident, anomaly->time,
                           anomaly->client, anomaly->guid, anomaly->spot.cell ? place.text : "",
                           anomaly->detail});
    ask_for_evidence(supervisor, anomaly);

    /* A client that gives up on a teleport has made that event itself. */
    bool failure = cause->kind != ANOMALY_ROLLED_BACK && !anomaly->is_known;
    if (cause->kind != ANOMALY_STUCK_IN_PORTAL &&
        checking->events[cause->kind][failure]++ < MOST_EVENTS)
        recorder_event(supervisor->recorder, &(struct run_event){anomaly->time, anomaly->client,
                                                                 anomaly_kind_names[cause->kind],
                                                                 anomaly->detail, failure});
}

void checking_init(struct supervisor *supervisor)
{
    const struct plan *plan = supervisor->plan;
    if (plan_is_checked(plan))
        supervisor->checking.checker =
            checker_create(plan->scenario->clients, record_anomaly, supervisor);
}

void checking_observe(struct supervisor *supervisor, const struct dispatch *dispatch)
{
    uint8_t *aligned = heap_allocate(NULL, dispatch->tail_size, 1);
    memcpy(aligned, dispatch->tail, dispatch->tail_size);
    struct reader reader = reader_of(aligned, dispatch->tail_size);
    struct observation observation;
    while (observation_read(&observation, &reader))
        checker_observe(supervisor->checking.checker, &observation);
    heap_free(aligned);
}

/* A worker that has no messages of that client leaves room for another anomaly's. */
void checking_take_evidence(struct supervisor *supervisor, const struct dispatch *dispatch)
{
    const struct evidence_dispatch *about = &dispatch->body.evidence;
    const struct cause_info *cause = &cause_table[about->cause];
    if (about->capture_size == 0) {
        supervisor->checking.evidence[about->cause][about->known] -= !about->is_witness;
        return;
    }
    if (about->is_witness && supervisor->checking.witnesses[about->cause]++ >= 2 * EVIDENCE_A_CAUSE)
        return;
    recorder_evidence(supervisor->recorder,
                      &(struct evidence){cause->kind, cause->name, about->guid, about->time,
                                         about->client, about->is_witness, dispatch->tail,
                                         dispatch->tail + about->capture_size, about->capture_size,
                                         dispatch->tail_size - about->capture_size});
}

void checking_note_event(struct supervisor *supervisor, const char *kind, double elapsed)
{
    if (supervisor->checking.checker &&
        (strcmp(kind, EVENT_SERVER_LOST) == 0 || strcmp(kind, EVENT_SERVER_RESTARTED) == 0))
        checker_note_outage(supervisor->checking.checker, elapsed);
}

void checking_record_coverage(struct supervisor *supervisor)
{
    if (!supervisor->checking.checker)
        return;
    struct coverage coverage = checker_take_coverage(supervisor->checking.checker);
    recorder_coverage(supervisor->recorder, &coverage);
}
