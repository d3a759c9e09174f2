/* Keeps one client online for as long as it is wanted, and passes on what it reports. */

#include <inttypes.h>

#include "fleet/guards.h"
#include "fleet/worker/worker_local.h"
#include "metrics/operations.h"

#define LONGEST_PATIENCE_SECONDS 0.1

enum {
    UNLUCKY_FAILURES = 3 /* in a row, that a lossy network may cause before the ramp */
};

/* The socket of one connection. */
struct line {
    struct member *member; /* NULL once the connection is over */
    struct endpoint *endpoint;
    double until;
};

enum stream {
    STREAM_MEMBER,
    STREAM_CLIENT,
    STREAM_BOT,
    STREAM_COUNT,
};

static const char *const cause_names[] = {
    [LOGIN_SERVER_SILENT] = "server-silent",
    [LOGIN_SECOND_PORT_SILENT] = "second-port-silent",
    [LOGIN_SERVER_FULL] = "server-full",
    [LOGIN_SERVER_CLOSING] = "server-closing",
    [LOGIN_WRONG_PASSWORD] = "wrong-password",
    [LOGIN_NO_ACCOUNT] = "no-account",
    [LOGIN_ACCOUNT_IN_USE] = "account-in-use",
    [LOGIN_BANNED] = "banned",
    [LOGIN_BOOTED] = "booted",
    [LOGIN_DAT_MISMATCH] = "dat-mismatch",
    [LOGIN_CHARACTER_REFUSED] = "character-refused",
    [LOGIN_TIMED_OUT] = "timed-out",
    [LOGIN_CONNECTION_LOST] = "connection-lost",
    [LOGIN_OTHER_ADDRESS] = "other-address",
    [LOGIN_UNHEARD] = "unheard",
    [LOGIN_STUCK_IN_PORTAL] = "stuck-in-portal",
    [LOGIN_NO_LANDBLOCK] = "no-landblock",
    [LOGIN_GENERATOR_STALLED] = EVENT_GENERATOR_STALLED,
    [LOGIN_CLOCK_DRIFT] = EVENT_CLOCK_DRIFT,
};

static bool is_operator(const struct member *member)
{
    return member->number == EVENT_NO_CLIENT;
}

static bool only_probes(const struct member *member)
{
    return member->probing && !member_is_called(member);
}

static void on_send(void *context, enum server_port port, const uint8_t *datagram, size_t size)
{
    struct member *member = context;
    struct network *network = member->worker->network;
    network->send(network, member->line->endpoint, port, datagram, size);
}

static void on_timed(void *context, const struct timing *timing)
{
    struct member *member = context;
    attendance_note_timing(member->worker, timing);
    if (is_operator(member) || only_probes(member))
        return;
    member->logged_off |= timing->outcome == TIMING_SUCCEEDED &&
                          strcmp(timing->operation, operation_table[OPERATION_LOGOFF].name) == 0;
    tally_add(&member->worker->tally, timing, member->worker->now);
    trace_timing(member, timing);
    if (timing->outcome == TIMING_SUCCEEDED &&
        strcmp(timing->operation, operation_table[OPERATION_ATTACK].name) == 0)
        moments_note(member, MOMENT_FIGHT, "");
    if (member->worker->surveyor)
        surveyor_note_timing(member->worker->surveyor, member, timing);
}

static void on_failed(void *context, const char *cause, const char *detail)
{
    struct member *member = context;
    trace_line(member, "FAILED (%s) %s", cause, detail);
    if (is_operator(member))
        return;
    worker_event(member->worker, member->number, true, cause, "%s", detail);
    moments_note(member, MOMENT_FAILURE, cause);
}

static void on_crashed(void *member, const char *error)
{
    on_failed(member, EVENT_SCRIPT_ERROR, error);
}

static void on_began(void *context, const char *step)
{
    struct member *member = context;
    text_copy(member->step, sizeof member->step, step);
}

static void on_traced(void *member, const char *line)
{
    trace_line(member, "%s", line);
}

static bool on_admit(void *context, const struct login_roster *roster)
{
    struct member *member = context;
    member->retry.failures = 0;
    ledger_add(client_ledger(member->client), COUNTER_NET_LOGINS, 1);
    bool stays = !only_probes(member);
    member->probing = false;
    if (stays) {
        member->counted_until = INFINITY;
        member->logged_off = false;
    }
    return stays && gate_admit(member, roster);
}

static bool on_heard(void *context, const char *sender, const char *text)
{
    struct member *member = context;
    if (sender && is_operator(member))
        operator_hear_tell(member->worker->operator_script, sender, text, member->worker->now);
    else if (sender)
        move_request_hear_tell(member, sender, text);
    else if (census_hear(member, text))
        return true;
    else if (is_operator(member))
        operator_hear(member->worker->operator_script, text);
    else
        gate_hear(member, text);
    return false;
}

static void on_met(void *member, const char *name)
{
    census_meet(member, name);
}

static void on_skipped(void *context, const char *kind, const char *detail)
{
    struct member *member = context;
    worker_notice(member->worker, kind, detail);
}

static void report_failure(struct member *member, const struct login_failure *failure)
{
    struct worker *worker = member->worker;
    worker_event(worker, member->number, !is_operator(member), cause_names[failure->cause], "%s%s",
                 is_operator(member) ? "the operator: " : "", failure->error.message);
    bool unlucky = failure->retry_may_help && worker->plan->scenario->network.loss > 0 &&
                   member->retry.failures <= UNLUCKY_FAILURES;
    if (worker->gate.phase == GATE_OPEN || unlucky)
        return;
    struct error error = failure->error;
    error_add_context(&error, "%s could not log in to %s",
                      is_operator(member) ? "the operator" : "the first client",
                      worker->plan->standin ? "the stand-in" : worker->plan->server_text);
    worker_fail(worker, &error);
}

static void on_closed(void *context, const struct login_failure *failure, bool expected)
{
    struct member *member = context;
    double now = member->worker->now;
    member->just_closed = true;
    member->census_asked = 0;
    /* A server that fails a login may be too slow to have let the last session go. */
    if (isinf(member->counted_until) || (failure && now < member->counted_until))
        member->counted_until = member->logged_off ? now : now + GUARD_GHOST_SECONDS;
    login_retry_schedule(&member->retry, failure, expected, now, &member->random);
    if (!failure || expected)
        return;
    member->probing = false;
    member->missing = member_is_called(member);
    report_failure(member, failure);
    if (failure->cause == LOGIN_UNHEARD)
        path_judge_unheard(member, failure->heard_seconds);
}

static void on_checkpoint(void *member, const char *place)
{
    member_checkpoint(member, place);
}

static void on_stepped(void *member, const char *step, enum step_outcome outcome)
{
    steps_note(member, step, outcome);
}

static void on_request_move(void *member, const struct place *place)
{
    move_request_make(member, place, 0);
}

static void on_request_outfit(void *member, uint32_t wishes)
{
    move_request_make(member, NULL, wishes);
}

static void on_datagram(void *context, const struct datagram *datagram, double now)
{
    struct member *member = ((struct line *)context)->member;
    if (!member)
        return;
    member->worker->now = now;
    ledger_add(client_ledger(member->client), COUNTER_NET_SOCKET_DROPS, datagram->dropped);
    client_receive(member->client, datagram->port, datagram->bytes, datagram->size,
                   datagram->received, now);
    if (!member->reading)
        member_nudge(member);
}

static void on_stray(void *context, const char *source, const uint8_t *bytes, size_t size)
{
    struct member *member = ((struct line *)context)->member;
    if (member)
        client_receive_stray(member->client, source, bytes, size);
}

static struct random stream_of(const struct member *member, enum stream stream)
{
    return random_stream(member->worker->plan->seed,
                         (uint64_t)(member->number + 1) * STREAM_COUNT + stream);
}

bool member_init(struct member *member, struct worker *worker, int number, struct error *error)
{
    const struct plan *plan = worker->plan;
    *member = (struct member){.worker = worker,
                              .number = number,
                              .change_at = INFINITY,
                              .next_ping = INFINITY,
                              .least_round_trip = INFINITY};
    member->credentials = is_operator(member) ? &plan->operator_login : &plan->accounts[number];
    member->random = stream_of(member, STREAM_MEMBER);
    struct client_settings settings = worker->settings;
    if (is_operator(member))
        settings = (struct client_settings){settings.assets, settings.rules, .frame_width = 0};
    struct client_hooks hooks = {member,    on_send,  on_timed,   on_failed,    on_admit,
                                 on_closed, on_heard, on_skipped, .met = on_met};
    if (worker->message_log && !is_operator(member)) {
        hooks.observed = testimony_add_observation;
        hooks.logged = testimony_add_message;
    }
    member->client =
        client_create(&settings, &hooks, stream_of(member, STREAM_CLIENT).state, error);
    if (!member->client)
        return false;
    if (is_operator(member)) {
        client_set_remote_step(member->client, PHYSICS_LONGEST_STEP);
        return true;
    }
    member->bot = bot_create(&(struct bot_options){
        .program = plan->programs[number],
        .client = member->client,
        .grounds = scenario_share_of(plan->scenario, plan->programs[number])->grounds,
        .fleet = &worker->bot_fleet,
        .number = (size_t)number,
        .seed = stream_of(member, STREAM_BOT).state,
        .context = member,
        .timed = on_timed,
        .failed = on_failed,
        .crashed = on_crashed,
        .checkpoint = on_checkpoint,
        .request_move = on_request_move,
        .request_outfit = on_request_outfit,
        .stepped = on_stepped,
        .began = *plan->live.host ? on_began : NULL,
        .traced = member_is_traced(member) ? on_traced : NULL,
    });
    steps_enrol(member);
    return true;
}

static void close_line(struct worker *worker, struct line *line)
{
    if (line && line->endpoint)
        worker->network->close(worker->network, line->endpoint);
    heap_free(line);
}

void member_release(struct member *member)
{
    close_line(member->worker, member->line);
    bot_destroy(member->bot);
    client_destroy(member->client);
    ARRAY_RELEASE(&member->visits);
    ARRAY_RELEASE(&member->failing_steps);
}

static void wake_by(struct member *member, double time)
{
    if (!member->waking.place || time < member->waking.time)
        timer_heap_schedule(&member->worker->timers, &member->waking, time);
}

void member_nudge(struct member *member)
{
    wake_by(member, member->worker->now);
}

void member_want(struct member *member, bool wanted, double when)
{
    member->change_at = wanted == member->wanted ? INFINITY : when;
    wake_by(member, member->change_at);
}

void members_close_lingering(struct worker *worker, double until)
{
    for (size_t i = worker->lingering.count; i-- > 0;) {
        if (worker->lingering.items[i]->until <= until) {
            close_line(worker, worker->lingering.items[i]);
            ARRAY_SWAP_REMOVE(&worker->lingering, i);
        }
    }
}

/* Returns when it should next try. */
static double connect_if_wanted(struct member *member)
{
    struct worker *worker = member->worker;
    if (!(member_is_called(member) || member->probing) ||
        client_state(member->client) != CLIENT_OFFLINE)
        return INFINITY;
    if (worker->now < member->retry.next_try)
        return member->retry.next_try;
    struct error error;
    struct line *line = HEAP_NEW(NULL, struct line);
    line->member = member;
    line->endpoint = worker->network->open(worker->network,
                                           (struct receiver){line, on_datagram, on_stray}, &error);
    if (line->endpoint) {
        member->line = line;
        client_connect(member->client, member->credentials);
    } else {
        member->probing = false;
        close_line(worker, line);
        worker_fail(worker, &error);
    }
    return INFINITY;
}

static double run_bot(struct member *member, double (*turn)(struct bot *bot, double now))
{
    struct worker *worker = member->worker;
    worker->watchdog.bot = member->bot;
    double due = turn(member->bot, worker->now);
    worker->watchdog.bot = NULL;
    return due;
}

/* The socket stays open for a while, or the system could hand its port to the next login while the
 * server still ignores that port. */
static void after_closing(struct member *member)
{
    struct worker *worker = member->worker;
    member->just_closed = false;
    member->line->member = NULL;
    member->line->until = worker->now + LOGIN_LINGER_SECONDS;
    ARRAY_PUSH(NULL, &worker->lingering, member->line);
    member->line = NULL;
    if (!member->bot)
        return;
    run_bot(member, bot_update);
    const struct ledger *ledger = client_ledger(member->client);
    enum counter residue = ledger_residue(ledger);
    if (residue != COUNTER_COUNT)
        worker_event(worker, member->number, true, EVENT_LEDGER_RESIDUE,
                     "%s is %" PRId64 " after logoff", counter_table[residue].name,
                     ledger_get(ledger, residue));
}

/* News of other bodies can wait for their next step. What the client must answer cannot, and
 * neither can the repair of a lost packet. */
static double patience_of(const struct member *member)
{
    const struct worker *worker = member->worker;
    bool only_watching = member->bot && client_state(member->client) == CLIENT_IN_WORLD &&
                         !client_has_pending_request(member->client) &&
                         !client_expects_teleport(member->client);
    bool told_of_moves = worker->plan->operator_elsewhere && member->has_asked_operator;
    bool lossy = worker->plan->scenario->network.loss > 0;
    return only_watching && !told_of_moves && !lossy
               ? fmin(worker->pacing.remote_step, LONGEST_PATIENCE_SECONDS)
               : 0;
}

void member_wake(struct member *member)
{
    struct worker *worker = member->worker;
    struct network *network = worker->network;
    member->reading = true;
    if (member->line)
        network->read(network, member->line->endpoint, worker->now);
    member->reading = false;
    client_step(member->client, worker->now, member->waking.time);
    path_observe(member);
    if (worker->now >= member->change_at) {
        member->change_at = INFINITY;
        member->wanted = !member->wanted;
        if (!member->wanted && member->bot)
            run_bot(member, bot_reset);
        if (!member->wanted)
            client_log_off(member->client);
    }
    double due = fmin(member->change_at, gathering_update(member));
    if (worker->plan->scenario->prepare && member->bot && !member->has_asked_operator &&
        worker->gate.phase == GATE_OPEN && client_state(member->client) == CLIENT_IN_WORLD)
        move_request_make(member, NULL, 0);
    if (is_operator(member))
        due = fmin(due, operator_member_update(worker));
    else if (member->wanted && worker->gate.phase == GATE_OPEN && !move_request_holds_bot(member) &&
             !gathering_holds_bot(member))
        due = fmin(due, run_bot(member, bot_update));
    due = fmin(due, move_request_update(member));
    due = fmin(due, connect_if_wanted(member));
    due = fmin(due, client_flush(member->client));
    if (member->line && member->just_closed) {
        after_closing(member);
        due = worker->now;
    }
    if (member->line) {
        double reading =
            network->set_patience(network, member->line->endpoint, patience_of(member));
        due = fmin(due, fmax(reading, worker->now));
    }
    moments_keep(member);
    member->next_ping = client_next_ping(member->client);
    wake_by(member, due);
}
