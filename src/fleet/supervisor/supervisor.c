/* The supervisor's loop: the workers' dispatches, signals, and a tick each second. */

#include <event2/event.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "fleet/network/address.h"
#include "fleet/network/network.h"
#include "fleet/supervisor/supervisor_local.h"

/* One press of Ctrl-C can come both from the terminal and from a wrapper that passes it on. */
#define SAME_INTERRUPT_SECONDS 0.2

void supervisor_tell_workers(struct supervisor *supervisor, const struct dispatch *dispatch)
{
    for (int i = 0; i < supervisor->plan->workers; i++)
        if (supervisor->children[i].channel)
            channel_send(supervisor->children[i].channel, dispatch);
}

void supervisor_stop(struct supervisor *supervisor, enum run_status status,
                     const struct error *reason)
{
    if (supervisor->status == RUN_RUNNING ||
        (supervisor->status == RUN_FINISHED && status == RUN_FAILED)) {
        supervisor->status = status;
        supervisor->error = *reason;
    }
    if (supervisor->recorder)
        recorder_cut_stage(supervisor->recorder, supervisor->latest.elapsed);
    supervisor_tell_workers(supervisor, &(struct dispatch){.kind = DISPATCH_STOP});
}

void supervisor_event(struct supervisor *supervisor, const char *kind, const char *format, ...)
{
    char detail[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    struct run_event event = {supervisor->latest.elapsed, EVENT_NO_CLIENT, kind, detail, false};
    recorder_event(supervisor->recorder, &event);
    checking_note_event(supervisor, kind, event.elapsed);
    live_note_event(supervisor->live, &event);
    progress_note(&supervisor->progress, "%s", detail);
}

static void supervisor_commit(struct supervisor *supervisor)
{
    struct error error;
    checking_record_coverage(supervisor);
    if (recorder_commit(supervisor->recorder, supervisor->latest.elapsed, time(NULL), &error))
        return;
    supervisor->store_failed = true;
    progress_note(&supervisor->progress, "the database cannot be written; logging everybody off");
    supervisor_stop(supervisor, RUN_FAILED, &error);
}

static void relay(struct child *from, const struct dispatch *dispatch)
{
    for (int i = 0; i < from->supervisor->plan->workers; i++)
        if (&from->supervisor->children[i] != from)
            channel_send(from->supervisor->children[i].channel, dispatch);
}

static void on_dispatch(void *context, const struct dispatch *dispatch)
{
    struct child *child = context;
    struct supervisor *supervisor = child->supervisor;
    child->silent_ticks = 0;
    switch (dispatch->kind) {
    case DISPATCH_READY:
        child->ready = true;
        start_when_due(supervisor);
        break;
    case DISPATCH_FATAL:
        supervisor_stop(supervisor, RUN_FAILED, &dispatch->body.error);
        break;
    case DISPATCH_DONE:
        child->done = true;
        seconds_join(supervisor);
        break;
    case DISPATCH_OPEN:
        start_note_opening(supervisor, &dispatch->body.opening);
        /* fall through */
    case DISPATCH_PLACE:
    case DISPATCH_MOVE_REQUEST:
    case DISPATCH_ORDERED:
        relay(child, dispatch);
        break;
    default:
        collect_dispatch(child, dispatch);
    }
}

static void on_child_closed(void *context)
{
    struct child *child = context;
    struct supervisor *supervisor = child->supervisor;
    char name[32];
    snprintf(name, sizeof name, "worker %d", (int)(child - supervisor->children) + 1);
    struct error error;
    if (!child_collect(&child->process, name, &error))
        supervisor_stop(supervisor, RUN_FAILED, &error);
    child->died = !child->done;
    child->done = true;
    seconds_join(supervisor);
    for (int i = 0; i < supervisor->plan->workers; i++)
        if (supervisor->children[i].process)
            return;
    event_base_loopbreak(supervisor->events);
}

static void on_interrupt(evutil_socket_t number, short what, void *context)
{
    (void)number;
    (void)what;
    struct supervisor *supervisor = context;
    if (supervisor->interrupted_at > 0) {
        if (machine_now() > supervisor->interrupted_at + SAME_INTERRUPT_SECONDS)
            event_base_loopbreak(supervisor->events);
        return;
    }
    supervisor->interrupted_at = machine_now();
    progress_note(&supervisor->progress, "logging everybody off; interrupt again to stop at once");
    supervisor_stop(supervisor, RUN_INTERRUPTED,
                    &(struct error){EXIT_RUN_FAILED, "interrupted before its end"});
}

static void on_tick(evutil_socket_t unused, short what, void *context)
{
    (void)unused;
    (void)what;
    struct supervisor *supervisor = context;
    struct error error;
    if (!children_check_standin(supervisor, &error)) {
        supervisor_stop(supervisor, RUN_FAILED, &error);
        event_base_loopbreak(supervisor->events); /* there is nothing to log off from */
    }
    watchdog_tick(supervisor);
    if (!supervisor->recorder) {
        start_when_due(supervisor);
        return;
    }
    inspecting_update(supervisor);
    if (!supervisor->store_failed)
        supervisor_commit(supervisor);
    search_update(supervisor);
    progress_show(supervisor);
}

static void supervise(struct supervisor *supervisor)
{
    struct event_base *events = supervisor->events;
    for (int i = 0; i < supervisor->plan->workers; i++) {
        struct child *child = &supervisor->children[i];
        child->channel = channel_create(
            events, child->socket, (struct channel_handler){child, on_dispatch, on_child_closed});
    }
    struct event *watched[] = {
        event_new(events, -1, EV_PERSIST, on_tick, supervisor),
        evsignal_new(events, SIGINT, on_interrupt, supervisor),
        evsignal_new(events, SIGTERM, on_interrupt, supervisor),
        evsignal_new(events, SIGHUP, on_interrupt, supervisor),
    };
    bool under_nohup = signal(SIGHUP, SIG_IGN) == SIG_IGN;
    for (size_t i = 0; i < COUNT_OF(watched) - under_nohup; i++)
        event_add(heap_require(watched[i]), i == 0 ? &(struct timeval){.tv_sec = 1} : NULL);
    if (event_base_dispatch(events) != 0)
        supervisor_stop(supervisor, RUN_FAILED,
                        &(struct error){EXIT_RUN_FAILED, "libevent's loop failed"});
    inspecting_finish(supervisor);

    for (size_t i = 0; i < COUNT_OF(watched); i++)
        event_free(watched[i]);
    for (int i = 0; i < supervisor->plan->workers; i++) {
        channel_destroy(supervisor->children[i].channel);
        supervisor->children[i].channel = NULL;
    }
    progress_clear(&supervisor->progress);
}

static void ask_workers_for_page(void *supervisor, const struct dispatch *dispatch)
{
    supervisor_tell_workers(supervisor, dispatch);
}

/* After the children are forked, so that they inherit neither the loop nor the port. */
static bool open_loop(struct supervisor *supervisor, struct error *error)
{
    supervisor->events = event_loop_create();
    if (!*supervisor->plan->live.host)
        return true;
    supervisor->live =
        live_open(supervisor->events, supervisor->plan, supervisor->description.label,
                  (struct live_hooks){supervisor, ask_workers_for_page}, error);
    if (!supervisor->live)
        return false;
    const struct server_address *address = live_address(supervisor->live);
    progress_note(&supervisor->progress, "watch it at http://%s:%u/", address->host, address->port);
    return true;
}

enum exit_code supervisor_run(struct plan *plan, const char *database,
                              struct run_description description)
{
    struct supervisor *supervisor = HEAP_NEW(NULL, struct supervisor);
    supervisor->plan = plan;
    supervisor->description = description;
    supervisor->latest = counter_sample_at(0);
    supervisor->search.loop_percent = NAN;
    abort_init(supervisor);
    checking_init(supervisor);
    supervisor->progress.on_terminal = isatty(STDERR_FILENO);
    supervisor->children = heap_allocate(NULL, (size_t)plan->workers, sizeof(struct child));

    /* A closed pipe is an error to report once everybody is logged off. */
    signal(SIGPIPE, SIG_IGN);
    if (sizing_check(plan, &supervisor->error) && children_start(supervisor, &supervisor->error) &&
        open_loop(supervisor, &supervisor->error))
        supervisor->store = store_open(database, STORE_CREATE, &supervisor->error);
    if (supervisor->store) {
        supervisor->error = (struct error){0};
        supervisor->shares_machine = address_is_local(plan->server.sin_addr);
        inspecting_choose_profiler(supervisor);
        progress_announce(supervisor);
        start_announce(supervisor);
        supervise(supervisor);
    }
    children_end(supervisor);
    enum exit_code code = conclude_run(supervisor);
    fflush(stdout);
    live_finish(supervisor->live, supervisor->store,
                supervisor->recorder ? recorder_run_id(supervisor->recorder) : 0,
                &supervisor->error);

    live_close(supervisor->live);
    if (supervisor->events)
        event_base_free(supervisor->events);
    recorder_destroy(supervisor->recorder);
    store_close(supervisor->store);
    timetable_release(&supervisor->timetable);
    notices_release(&supervisor->notices);
    abort_release(&supervisor->abort);
    checker_destroy(supervisor->checking.checker);
    for (int i = 0; i < plan->workers; i++)
        ARRAY_RELEASE(&supervisor->children[i].seconds);
    heap_free(supervisor->children);
    heap_free(supervisor);
    return code;
}
