/* The beginning of a run, up to its ramp, with one worker and one bot and no database. */

#include <event2/event.h>
#include <signal.h>

#include "fleet/network/network.h"
#include "fleet/supervisor/supervisor_local.h"

static void note_failure(struct supervisor *supervisor, const struct error *error)
{
    if (supervisor->error.code == EXIT_PASSED)
        supervisor->error = *error;
}

static void start_worker(struct child *child)
{
    struct start start = {machine_now(), NAN};
    child->supervisor->origin = start.origin;
    channel_send(child->channel, &(struct dispatch){DISPATCH_START, .body.start = start});
}

static void on_dispatch(void *context, const struct dispatch *dispatch)
{
    struct child *child = context;
    struct supervisor *supervisor = child->supervisor;
    child->silent_ticks = 0;
    if (dispatch->kind == DISPATCH_READY)
        start_worker(child);
    else if (dispatch->kind == DISPATCH_FATAL)
        note_failure(supervisor, &dispatch->body.error);
    else if (dispatch->kind == DISPATCH_PLACE)
        scenario_locate_place(supervisor->plan->scenario, dispatch->body.found.place,
                              &dispatch->body.found.position);
    else if (dispatch->kind == DISPATCH_OPEN)
        supervisor->opened = true;
}

static void on_closed(void *context)
{
    struct child *child = context;
    struct error error;
    if (!child_collect(&child->process, "the worker", &error))
        note_failure(child->supervisor, &error);
    event_base_loopbreak(child->supervisor->events);
}

static void on_tick(evutil_socket_t unused, short what, void *supervisor)
{
    (void)unused;
    (void)what;
    watchdog_tick(supervisor);
}

static void follow_worker(struct supervisor *supervisor)
{
    struct child *child = supervisor->children;
    supervisor->events = event_loop_create();
    child->channel = channel_create(supervisor->events, child->socket,
                                    (struct channel_handler){child, on_dispatch, on_closed});
    struct event *tick =
        heap_require(event_new(supervisor->events, -1, EV_PERSIST, on_tick, supervisor));
    event_add(tick, &(struct timeval){.tv_sec = 1});
    event_base_dispatch(supervisor->events);
    event_free(tick);
    channel_destroy(child->channel);
    event_base_free(supervisor->events);
    if (!supervisor->opened)
        note_failure(supervisor, &(struct error){EXIT_RUN_FAILED, "the first login never ended"});
}

bool supervisor_rehearse(struct plan *plan, struct error *error)
{
    plan->workers = supervisor_choose_workers(plan);
    if (!sizing_check(plan, error))
        return false;
    plan->rehearsal = true;
    plan->virtual_time = plan->standin;
    plan->workers = 1;

    struct supervisor *supervisor = HEAP_NEW(NULL, struct supervisor);
    struct child child = {0};
    supervisor->plan = plan;
    supervisor->children = &child;
    signal(SIGPIPE, SIG_IGN);
    if (children_start(supervisor, &supervisor->error))
        follow_worker(supervisor);
    children_end(supervisor);
    *error = supervisor->error;
    heap_free(supervisor);
    return error->code == EXIT_PASSED;
}
