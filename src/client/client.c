/* A client's life: its connections, and the order of its tick. */

#include "base/text.h"
#include "client/client_local.h"
#include "client/login_retry.h"

/* A client that is woken this late cannot tell what the server has done from what it has missed. */
#define LONGEST_STALL_SECONDS       LOGIN_SILENCE_SECONDS
#define LONGEST_LOGIN_STALL_SECONDS 10.0

#define LAST_WORDS_SECONDS 15.0 /* a logoff takes 6 s */
#define SPEED_ERROR_LINE   "TimeSync: client speed error"

struct client *client_create(const struct client_settings *settings,
                             const struct client_hooks *hooks, uint64_t seed, struct error *error)
{
    struct client *client = HEAP_NEW(NULL, struct client);
    client->settings = *settings;
    client->hooks = *hooks;
    client->random = random_stream(seed, 0);
    client->remote_step = PHYSICS_SHORTEST_STEP;
    client->clock = (struct clock_reading){NAN, NAN};
    if (settings->frame_width == 0)
        return client;

    struct render_options options = {settings->frame_width, settings->frame_height,
                                     settings->planted_leak == LEAK_APPEND_ONLY_MESHES};
    client->renderer = renderer_create(settings->assets, &client->ledger, &options, error);
    if (client->renderer)
        return client;
    heap_free(client);
    return NULL;
}

static void release_connection(struct client *client)
{
    struct connection *connection = client->connection;
    object_table_dismiss_all(connection->objects);
    entities_tear_down_leaving(client);
    streaming_clear(client);
    if (client->renderer)
        renderer_clear(client->renderer);
    observer_release(&connection->observer);
    effects_destroy(connection->effects);
    physics_destroy(connection->physics);
    player_destroy(connection->model);
    object_table_destroy(connection->objects);
    login_destroy(connection->login);
    heap_free(connection);
    client->connection = NULL;
    ledger_set(&client->ledger, COUNTER_CLIENTS_IN_WORLD, 0);
}

void client_destroy(struct client *client)
{
    if (!client)
        return;
    if (client->connection)
        release_connection(client);
    renderer_destroy(client->renderer);
    recount_release(client);
    heap_free(client);
}

static void enter_world(struct client *client)
{
    struct connection *connection = client->connection;
    if (connection->leaving) {
        login_disconnect(connection->login, client->now);
    } else if (!login_own_character(connection->login)) {
        connection->watch = stopwatch_start(client, OPERATION_CREATE_CHARACTER);
        login_create_character(connection->login, client->now);
    } else {
        connection->portal.watch = stopwatch_start(client, OPERATION_ENTER_WORLD);
        connection->portal.entered = client->now;
        login_enter_world(connection->login, client->now);
    }
}

static void stop_waiting(struct client *client, double time, enum timing_outcome outcome)
{
    struct connection *connection = client->connection;
    stopwatch_stop(client, &client->login_watch, time, outcome);
    stopwatch_stop(client, &connection->watch, time, outcome);
    stopwatch_stop(client, &connection->portal.watch, time, outcome);
    requests_stop_all(client, time, outcome);
    for (size_t i = 0; i < connection->reports.pending_count; i++)
        stopwatch_stop(client, &connection->reports.pending[i].watch, time, outcome);
    pings_stop_all(client, outcome);
}

static enum timing_outcome outcome_of(enum login_cause cause)
{
    switch (cause) {
    case LOGIN_SERVER_SILENT:
    case LOGIN_SECOND_PORT_SILENT:
    case LOGIN_TIMED_OUT:
    case LOGIN_CONNECTION_LOST:
    case LOGIN_UNHEARD:
    case LOGIN_STUCK_IN_PORTAL:
    case LOGIN_NO_LANDBLOCK:
        return TIMING_UNANSWERED;
    case LOGIN_GENERATOR_STALLED:
        return TIMING_UNFINISHED;
    default:
        return TIMING_REFUSED;
    }
}

/* Every operation under way fails. The owner is told the cause once, when the connection closes. */
static void connection_failed(struct client *client, const struct login_failure *failure,
                              double time)
{
    struct connection *connection = client->connection;
    connection->has_failed = true;
    connection->failure = *failure;

    connection->failure_expected =
        login_failure_is_expected(failure, time - client->login_watch.start,
                                  &client->evicted_old_session) &&
        !connection->leaving;
    if (!connection->failure_expected)
        stop_waiting(client, time, outcome_of(failure->cause));
    else if (client->evicted_old_session) /* the wait for that session to end is no login time */
        client->login_watch.running = false;
}

void client_give_up(struct client *client, enum login_cause cause, const char *reason)
{
    struct login *login = client->connection->login;
    struct login_failure failure = {cause, login_state(login), .retry_may_help = true};
    error_set(&failure.error, EXIT_RUN_FAILED, "%s", reason);
    text_make_printable(failure.error.message);
    connection_failed(client, &failure, client->now);
    login_disconnect(login, client->now);
}

static void keep_line(struct client *client, const char *line)
{
    struct connection *connection = client->connection;
    if (strcmp(connection->last_line, SPEED_ERROR_LINE) == 0)
        return;
    text_copy(connection->last_line, sizeof connection->last_line, line);
    connection->last_line_time = client->now;
}

static void give_up_logged_off(struct client *client)
{
    const struct connection *connection = client->connection;
    char reason[512] = "the server logged the character off";
    bool for_speed = strcmp(connection->last_line, SPEED_ERROR_LINE) == 0;
    if (*connection->last_line &&
        (for_speed || client->now < connection->last_line_time + LAST_WORDS_SECONDS))
        text_append(reason, sizeof reason, ", after saying \"%s\"", connection->last_line);
    if (for_speed)
        text_append(reason, sizeof reason,
                    ": this machine's clock, or the server's, runs at the wrong rate, as on some "
                    "WSL 2 hosts");
    ledger_add(&client->ledger, COUNTER_NET_DISCONNECTS, connection->embodied);
    client_give_up(client, for_speed ? LOGIN_CLOCK_DRIFT : LOGIN_BOOTED, reason);
}

static void die(struct client *client)
{
    struct connection *connection = client->connection;
    ledger_add(&client->ledger, COUNTER_BOT_DEATHS, !connection->dead);
    connection->dead = true;
    if (connection->embodied)
        client->corpse = client_status(client).position;
}

static void handle_message(struct client *client, const struct message *message, double received)
{
    struct connection *connection = client->connection;
    switch (message->type) {
    case MESSAGE_PLAYER_CREATE:
        if (connection->embodied)
            break;
        connection->player = connection->model->guid = message->guid;
        object_table_set_player(connection->objects, message->guid);
        break;
    case MESSAGE_PLAYER_TELEPORT:
        portal_space_enter(client);
        break;
    case MESSAGE_PING_RESPONSE:
        pings_answered(client, received);
        break;
    case MESSAGE_OWN_INTEGER:
        if (message->property.property.key == PROPERTY_KEY_AGE)
            landblock_loss_note_age(client, received);
        break;
    case MESSAGE_YOU_DIED:
        die(client);
        break;
    case MESSAGE_WEENIE_ERROR:
        if (message->code == WEENIE_ERROR_KILLED_SELF)
            die(client);
        break;
    case MESSAGE_SYSTEM_CHAT:
    case MESSAGE_TOLD:
        if (client->hooks.heard &&
            client->hooks.heard(client->hooks.context,
                                message->type == MESSAGE_TOLD ? message->chat.sender : NULL,
                                message->chat.text))
            return;
        if (message->type == MESSAGE_SYSTEM_CHAT)
            keep_line(client, message->chat.text);
        break;
    case MESSAGE_CREATE_OBJECT:
        if (connection->embodied && guid_is_player(message->object.guid) && client->hooks.met)
            client->hooks.met(client->hooks.context, message->object.weenie.name);
        break;
    default:
        break;
    }
    if (!updates_handle(client, message, received)) {
        player_handle(connection->model, message, received);
        entities_tear_down_leaving(client);
        connection->ability_is_stale = true;
    }
    requests_handle(client, message, received);
}

static void handle_login_event(void *context, const struct login_event *event)
{
    struct client *client = context;
    struct connection *connection = client->connection;
    switch (event->type) {
    case LOGIN_EVENT_MESSAGE:
        updates_prefetch(client, event->message);
        observer_before_message(client, event->message, event->time);
        handle_message(client, event->message, event->time);
        observer_after_message(client, event->message, event->time);
        break;
    case LOGIN_EVENT_LOGGED_IN:
        client->evicted_old_session = false;
        stopwatch_succeed(client, &client->login_watch, event->time);
        connection->leaving |=
            !client->hooks.admit(client->hooks.context, login_roster(connection->login));
        enter_world(client);
        break;
    case LOGIN_EVENT_CREATED:
        stopwatch_succeed(client, &connection->watch, event->time);
        enter_world(client);
        break;
    case LOGIN_EVENT_LOGGED_OFF:
        if (!connection->watch.running) {
            give_up_logged_off(client);
            break;
        }
        connection->logged_off = true;
        stopwatch_succeed(client, &connection->watch, event->time);
        recount_note_logoff(client);
        login_disconnect(connection->login, client->now);
        break;
    case LOGIN_EVENT_FAILED:
        connection_failed(client, event->failure, event->time);
        break;
    case LOGIN_EVENT_DELETED:
        break;
    }
}

static void send_datagram(void *context, enum server_port port, const uint8_t *datagram,
                          size_t size)
{
    struct client *client = context;
    client->hooks.send(client->hooks.context, port, datagram, size);
}

static void pass_on_skipped(void *context, const char *kind, const char *detail)
{
    struct client *client = context;
    if (client->hooks.skipped)
        client->hooks.skipped(client->hooks.context, kind, detail);
}

static void pass_on_logged(void *context, enum message_type type, const uint8_t *bytes, size_t size)
{
    struct client *client = context;
    client->hooks.logged(client->hooks.context, type, bytes, size);
}

void client_connect(struct client *client, const struct credentials *credentials)
{
    const struct client_settings *settings = &client->settings;
    struct connection *connection = HEAP_NEW(&client->ledger.heap, struct connection);
    client->connection = connection;
    struct login_options options = {
        .account = credentials->account,
        .password = credentials->password,
        .character = credentials->character,
        .build = credentials->spec.build,
        .data = &settings->rules->login,
        .ledger = &client->ledger,
        .seed = random_next(&client->random),
        .context = client,
        .send = send_datagram,
        .handle = handle_login_event,
        .skipped = pass_on_skipped,
        .logged = client->hooks.logged ? pass_on_logged : NULL,
    };
    connection->login = login_create(&options, client->now);
    if (!client->login_watch.running)
        client->login_watch = stopwatch_start(client, OPERATION_LOGIN);
    connection->objects = object_table_create(&client->ledger, sizeof(struct entity));
    connection->model =
        player_create(&settings->rules->player, connection->objects, &client->ledger);
    connection->physics = physics_create(&client->ledger);
    physics_set_remote_step(connection->physics, client->remote_step);
    connection->effects =
        effects_create(&client->ledger, settings->assets, random_next(&client->random),
                       settings->planted_leak == LEAK_ORPHAN_EFFECTS);
    connection->stance = STANCE_NON_COMBAT;
    connection->last_step = client->now;
    connection->pings.next = connection->portal.entered = INFINITY;
    observer_start(client);
}

void client_log_off(struct client *client)
{
    if (!client->connection)
        stopwatch_fail(client, &client->login_watch, client->now, TIMING_UNANSWERED,
                       "no answer by the time that the client was to leave");
    if (!client->connection || client->connection->leaving)
        return;
    client_press(client, (struct keys){0});
    client_cancel_attack(client);
    client->connection->leaving = true;
}

void client_disconnect(struct client *client)
{
    if (client->connection)
        login_disconnect(client->connection->login, client->now);
}

void client_vanish(struct client *client)
{
    if (client->connection)
        client->connection->vanished = true;
}

void client_receive(struct client *client, enum server_port port, const uint8_t *datagram,
                    size_t size, double received, double now)
{
    if (!client->connection)
        return;
    client->now = now;
    client->lateness = MAX(now - received, 0);
    login_receive(client->connection->login, port, datagram, size, received);
    struct clock_reading clock = login_clock_reading(client->connection->login);
    if (clock.received == received && pings_are_prompt(client))
        client->clock = clock;
}

void client_receive_stray(struct client *client, const char *source, const uint8_t *datagram,
                          size_t size)
{
    if (client->connection)
        login_receive_stray(client->connection->login, source, datagram, size);
}

double client_heard_seconds(const struct client *client)
{
    return client->connection ? login_heard_seconds(client->connection->login) : 0;
}

struct clock_reading client_clock_reading(const struct client *client)
{
    return client->clock;
}

static void report_refusal(struct client *client)
{
    enum object_refusal refusal = object_table_take_refusal(client->connection->objects);
    if (refusal == REFUSED_NOTHING)
        return;
    char detail[160] = "";
    if (refusal == REFUSED_CREATE)
        text_append(detail, sizeof detail,
                    "skipped new objects, since the server has shown a client more than the limit "
                    "of %d at once",
                    OBJECT_TABLE_LIMIT);
    else
        text_append(detail, sizeof detail,
                    "dropped objects that the server says hold one another in a cycle, or deeper "
                    "than the limit of %d",
                    OBJECT_DEEPEST_HOLDING);
    pass_on_skipped(client, "objects-refused", detail);
}

/* Once a second: what expires, and what that frees. */
static void keep_house(struct client *client)
{
    struct connection *connection = client->connection;
    report_refusal(client);
    if (client->settings.planted_leak != LEAK_NO_EXPIRY) {
        const struct landblock *landblocks[STREAMED_LANDBLOCKS];
        struct sight sight = {client->settings.liveness, client_player(client)->position,
                              landblocks, streaming_loaded(client, landblocks)};
        liveness_update(connection->objects, &sight, client->now);
        entities_tear_down_expired(client);
    }
    observer_update(client);
    landblock_loss_update(client);
    effects_update(connection->effects, client->now);
    if (client->renderer)
        renderer_maintain(client->renderer, connection->effects, client->now);
    connection->next_housekeeping = client->now + LIVENESS_PERIOD_SECONDS;
}

/* Lateness alone is no stall, since an owner can ask to be woken at a time that has long passed. */
static void give_up_if_stalled(struct client *client)
{
    struct connection *connection = client->connection;
    double stall = fmin(client->lateness, client->now - connection->last_step);
    connection->last_step = client->now;
    if (connection->has_failed ||
        stall < (connection->embodied ? LONGEST_STALL_SECONDS : LONGEST_LOGIN_STALL_SECONDS))
        return;
    char reason[160] = "";
    text_append(reason, sizeof reason,
                "the generator stood still for %.0f s, which is too long to keep a connection",
                stall);
    client_give_up(client, LOGIN_GENERATOR_STALLED, reason);
}

void client_step(struct client *client, double now, double due)
{
    client->now = now;
    client->lateness = MAX(now - due, 0);
    struct connection *connection = client->connection;
    if (!connection)
        return;
    give_up_if_stalled(client);
    portal_space_update(client);
    character_update(client);
    if (connection->embodied)
        physics_update(connection->physics, now);
    entities_follow_physics(client); /* the server's news makes events too */
    if (!connection->embodied || connection->has_failed)
        return;
    requests_update(client);
    pings_update(client);
    if (now >= connection->next_housekeeping)
        keep_house(client);
}

static void log_off_when_settled(struct client *client)
{
    struct connection *connection = client->connection;
    if (login_state(connection->login) != LOGIN_IN_WORLD || !connection->embodied ||
        connection->portal.phase != PORTAL_ARRIVED || connection->requests.pending_count > 0 ||
        connection->reports.pending_count > 0)
        return;
    connection->watch = stopwatch_start(client, OPERATION_LOGOFF);
    connection->pings.next = INFINITY;
    login_log_off(connection->login, client->now);
}

static void close_connection(struct client *client)
{
    bool has_failed = client->connection->has_failed;
    bool expected = client->connection->failure_expected;
    struct login_failure failure = client->connection->failure;
    if (!has_failed)
        stop_waiting(client, client->now, TIMING_UNFINISHED);
    observer_finish(client);
    release_connection(client);
    client->hooks.closed(client->hooks.context, has_failed ? &failure : NULL, expected);
}

double client_flush(struct client *client)
{
    struct connection *connection = client->connection;
    if (!connection)
        return INFINITY;
    if (connection->embodied)
        reports_update(client);
    if (connection->leaving)
        log_off_when_settled(client);
    double due = connection->vanished ? INFINITY : login_flush(connection->login, client->now);
    if (connection->vanished || login_state(connection->login) == LOGIN_CLOSED) {
        close_connection(client);
        return INFINITY;
    }
    if (!connection->embodied)
        return fmin(due, portal_space_due(client));

    /* Loading is slow, so it comes after the sending, and takes one landblock each time the client
     * wakes. */
    if (!connection->streaming.complete) {
        streaming_load_next(client);
        return client->now;
    }
    const double dues[] = {physics_due(connection->physics),
                           connection->next_housekeeping,
                           portal_space_due(client),
                           reports_due(client),
                           pings_due(client),
                           requests_due(client)};
    for (size_t i = 0; i < COUNT_OF(dues); i++)
        due = MIN(due, dues[i]);
    return due;
}

enum client_state client_state(const struct client *client)
{
    const struct connection *connection = client->connection;
    if (!connection)
        return CLIENT_OFFLINE;
    if (connection->leaving || connection->vanished ||
        login_state(connection->login) == LOGIN_CLOSED)
        return CLIENT_LOGGING_OFF;
    if (!connection->embodied)
        return CLIENT_LOGGING_IN;
    return connection->portal.phase == PORTAL_ARRIVED ? CLIENT_IN_WORLD : CLIENT_IN_PORTAL_SPACE;
}

struct ledger *client_ledger(struct client *client)
{
    return &client->ledger;
}

void client_set_remote_step(struct client *client, double seconds)
{
    client->remote_step = seconds;
    if (client->connection)
        physics_set_remote_step(client->connection->physics, seconds);
}
