/*
 * Tells the server how the player moves, at the retail client's rates, and times the echoes.
 *
 * MoveToState goes out when a key changes, and for the mouse at most twice a second.
 * AutonomousPosition goes out from walkable ground: on a new cell or plane, and otherwise once a
 * second while the frame changes. A standing client sends nothing, but see landblock_loss.c.
 */

#include "client/client_local.h"

#define POSITION_PERIOD_SECONDS  1.0
#define BROADCAST_PERIOD_SECONDS 1.03 /* with room for the server's tick */
#define MOUSE_PERIOD_SECONDS     0.5
#define SAME_FRAME_TOLERANCE     0.0002f
#define SAME_ECHO_METRES         0.001f

static struct motion_state raw_state(const struct connection *connection)
{
    struct keys keys = connection->reports.keys;
    struct motion_state state = {.stance = connection->stance, .run = keys.pace == PACE_RUN};
    if (keys.forward)
        state.forward = (struct motion_axis){MOTION_WALK_FORWARD, 1};
    if (keys.turn)
        state.turn = (struct motion_axis){keys.turn > 0 ? MOTION_TURN_RIGHT : MOTION_TURN_LEFT, 1};
    return state;
}

static void set_keys(struct client *client, struct keys keys)
{
    struct connection *connection = client->connection;
    struct reports *reports = &connection->reports;
    if (keys.forward == reports->keys.forward && keys.turn == reports->keys.turn &&
        (keys.pace == reports->keys.pace || !(keys.forward || keys.turn)))
        return;
    reports->keys = keys;
    reports->keys_changed = true;
    struct motion_state state = raw_state(connection);
    physics_set_keys(connection->physics, &state, client->now);
}

void client_press(struct client *client, struct keys keys)
{
    if (client_state(client) == CLIENT_IN_WORLD)
        set_keys(client, keys);
}

void client_face(struct client *client, float heading)
{
    if (client_state(client) != CLIENT_IN_WORLD)
        return;
    physics_set_heading(client->connection->physics, heading, client->now);
    client->connection->reports.turned = true;
}

void client_hold_reports(struct client *client, bool hold)
{
    if (client->connection)
        client->connection->reports.held = hold;
}

bool client_keys_would_show(const struct client *client)
{
    return client->now >= client->connection->reports.last_shown + BROADCAST_PERIOD_SECONDS;
}

bool client_echoes_are_late(const struct client *client)
{
    const struct reports *reports = &client->connection->reports;
    return reports->pending_count > 0 &&
           client->now > reports->pending[0].watch.start + POSITION_PERIOD_SECONDS;
}

struct own_stamps reports_stamps(const struct client *client)
{
    const uint16_t *stamps = client_player(client)->stamps;
    return (struct own_stamps){stamps[STAMP_INSTANCE], stamps[STAMP_SERVER_CONTROL],
                               stamps[STAMP_TELEPORT], stamps[STAMP_FORCE_POSITION]};
}

static void forget_oldest(struct reports *reports, size_t count)
{
    reports->pending_count -= count;
    memmove(reports->pending, reports->pending + count,
            reports->pending_count * sizeof *reports->pending);
}

static void send_move(struct client *client, enum message_type type,
                      const struct position *position, bool grounded)
{
    struct message message = {.type = type,
                              .move = {.state = raw_state(client->connection),
                                       .position = *position,
                                       .stamps = reports_stamps(client),
                                       .grounded = grounded}};
    login_send(client->connection->login, &message);
}

void reports_send_untimed(struct client *client, const struct position *position)
{
    send_move(client, MESSAGE_AUTONOMOUS_POSITION, position, true);
}

static void send_report(struct client *client, enum message_type type,
                        const struct player_status *status)
{
    struct reports *reports = &client->connection->reports;
    send_move(client, type, &status->position, status->contact && status->on_walkable);
    reports->last_report = client->now;
    if (type == MESSAGE_AUTONOMOUS_POSITION || client_keys_would_show(client))
        reports->last_shown = client->now;

    /* When the list is full, the newest entry is overwritten, because the oldest have the latencies
     * that matter. */
    reports->pending_count = MIN(reports->pending_count + 1, PENDING_MOVES);
    reports->pending[reports->pending_count - 1] =
        (struct pending_move){status->position, stopwatch_start(client, OPERATION_MOVE)};
}

void reports_send_position(struct client *client)
{
    struct reports *reports = &client->connection->reports;
    struct player_status status = client_status(client);
    reports->last_position = status.position;
    reports->last_plane = status.contact_plane;
    send_report(client, MESSAGE_AUTONOMOUS_POSITION, &status);
}

void reports_send_keys(struct client *client)
{
    struct reports *reports = &client->connection->reports;
    if (!reports->keys_changed && !reports->turned)
        return;
    struct player_status status = client_status(client);
    reports->keys_changed = reports->turned = false;
    reports->last_turn = client->now;
    send_report(client, MESSAGE_MOVE_TO_STATE, &status);
}

/* The server can raise z a little, so x and y decide. */
static bool is_echo_of(const struct pending_move *move, const struct position *echo)
{
    return vec3_level_length(position_offset(&move->position, echo)) < SAME_ECHO_METRES;
}

/* ACE takes only the newest position of a tick, so an echo also settles every earlier report. It
 * settles later reports of the same spot too, since their echoes look alike. */
void reports_echoed(struct client *client, const struct position *position, double received)
{
    struct reports *reports = &client->connection->reports;
    size_t i = 0;
    while (i < reports->pending_count && !is_echo_of(&reports->pending[i], position))
        i++;
    if (i == reports->pending_count)
        return;
    stopwatch_succeed(client, &reports->pending[i].watch, received);
    while (i < reports->pending_count && is_echo_of(&reports->pending[i], position))
        i++;
    forget_oldest(reports, i);
}

void reports_forget_pending(struct client *client)
{
    client->connection->reports.pending_count = 0;
}

void reports_interrupt(struct client *client)
{
    set_keys(client, (struct keys){0});
    client->connection->reports.turned = client->connection->reports.held = false;
    reports_forget_pending(client);
}

static bool differs(vec3 a, vec3 b)
{
    return vec3_length(vec3_subtract(a, b)) > SAME_FRAME_TOLERANCE;
}

static double position_due(const struct client *client)
{
    const struct reports *reports = &client->connection->reports;
    struct player_status status = client_status(client);
    if (!status.contact || !status.on_walkable)
        return INFINITY;
    const struct frame *now = &status.position.frame;
    const struct frame *last = &reports->last_position.frame;
    const vec3 ahead = {0, 1, 0};
    bool moved = differs(now->origin, last->origin);
    bool new_plane = differs(status.contact_plane.normal, reports->last_plane.normal) ||
                     fabsf(status.contact_plane.d - reports->last_plane.d) > SAME_FRAME_TOLERANCE;
    if (status.position.cell != reports->last_position.cell || (moved && new_plane))
        return client->now;
    if (moved || differs(quat_rotate(now->rotation, ahead), quat_rotate(last->rotation, ahead)))
        return reports->last_report + POSITION_PERIOD_SECONDS;
    return INFINITY;
}

static double keys_due(const struct client *client)
{
    const struct reports *reports = &client->connection->reports;
    if (reports->keys_changed)
        return client->now;
    return reports->turned ? reports->last_turn + MOUSE_PERIOD_SECONDS : INFINITY;
}

static bool may_report(const struct client *client)
{
    const struct connection *connection = client->connection;
    return connection->portal.phase == PORTAL_ARRIVED && !connection->reports.held &&
           login_state(connection->login) == LOGIN_IN_WORLD;
}

static double timeout_due(const struct reports *reports)
{
    return reports->pending_count ? reports->pending[0].watch.start + ANSWER_TIMEOUT_SECONDS
                                  : INFINITY;
}

void reports_update(struct client *client)
{
    struct reports *reports = &client->connection->reports;
    for (; client->now >= timeout_due(reports); forget_oldest(reports, 1))
        stopwatch_fail(client, &reports->pending[0].watch, client->now, TIMING_UNANSWERED,
                       "no echo of the position %s",
                       position_text(&reports->pending[0].position).text);
    if (!may_report(client))
        return;
    if (client->now >= keys_due(client))
        reports_send_keys(client);
    if (client->now >= position_due(client))
        reports_send_position(client);
}

double reports_due(const struct client *client)
{
    double due = timeout_due(&client->connection->reports);
    return may_report(client) ? fmin(due, fmin(keys_due(client), position_due(client))) : due;
}
