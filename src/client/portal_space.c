/*
 * Between places, on entering the world and in every teleport:
 *
 *   PlayerTeleport -> own position with a new teleport stamp -> load -> send LoginComplete
 *                  -> own SetState without Hidden, which is the arrival
 *
 * A second PlayerTeleport on the way starts it again, under the first one's clock.
 */

#include "base/text.h"
#include "client/client_local.h"

#define PORTAL_SPACE_TIMEOUT_SECONDS 60.0

/* Real teleports are further apart than this. The limit keeps a flood of false ones from filling
 * the database. */
#define COMPLAINT_SECONDS 1.0

void portal_space_enter(struct client *client)
{
    struct connection *connection = client->connection;
    if (!connection->embodied)
        return;
    struct portal_space *portal = &connection->portal;
    portal->phase = PORTAL_AWAITING_DESTINATION;
    portal->entered = client->now;
    connection->landblock_loss = (struct landblock_loss){0};
    object_table_note_teleport(connection->objects, client->now);
    reports_interrupt(client);
}

void portal_space_take_portal(struct client *client, const struct object *entrance,
                              struct stopwatch watch)
{
    struct portal_space *portal = &client->connection->portal;
    portal->watch = watch;
    text_copy(portal->portal_name, sizeof portal->portal_name, entrance ? entrance->name : "");
}

void portal_space_destination(struct client *client, const struct position *position,
                              double received)
{
    struct portal_space *portal = &client->connection->portal;
    streaming_centre(client, cell_landblock(position->cell), true);
    if (portal->phase != PORTAL_AWAITING_DESTINATION)
        return;
    client->connection->landblock_loss.destination = *position;
    observer_note_destination(client, position->cell, received);
    portal->phase = PORTAL_LOADING;
    portal->loading_since = received;
}

void portal_space_state(struct client *client, uint32_t state, double received)
{
    struct connection *connection = client->connection;
    struct portal_space *portal = &connection->portal;
    if (portal->phase != PORTAL_AWAITING_ARRIVAL || state & STATE_HIDDEN ||
        !landblock_loss_check_arrival(client))
        return;
    portal->phase = PORTAL_ARRIVED;
    portal->arrived = received;
    portal->portal_name[0] = '\0';
    portal->watch.running &= !connection->dead;
    stopwatch_succeed(client, &portal->watch, received);
    struct player_status status = client_status(client);
    client->arrival =
        (struct arrival){client->arrival.count + 1, client->now, status.position, connection->dead};
    connection->dead = false;
    connection->model->pack.complete = true;
    recount_check_login(client);
    connection->reports.last_position = status.position;
    connection->reports.last_plane = status.contact_plane;
    pings_start(client);
    if (!status.resident && client->now >= portal->next_complaint) {
        portal->next_complaint = client->now + COMPLAINT_SECONDS;
        char detail[160] = "";
        text_append(detail, sizeof detail,
                    "the DAT files hold no ground, or no body for the player, at %s",
                    position_text(&status.position).text);
        client->hooks.failed(client->hooks.context, "nowhere-to-stand", detail);
    }
}

/* The operator's message comes from another process, so the teleport may already have ended. */
void client_expect_teleport(struct client *client, double ordered)
{
    if (!client->connection || client->connection->portal.watch.running)
        return;
    struct portal_space *portal = &client->connection->portal;
    portal->watch = (struct stopwatch){true, OPERATION_TELEPORT, ordered, 0};
    if (portal->phase == PORTAL_ARRIVED && portal->arrived > ordered)
        stopwatch_succeed(client, &portal->watch, portal->arrived);
}

bool client_expects_teleport(const struct client *client)
{
    return client->connection && client->connection->portal.watch.running;
}

void client_abandon_teleport(struct client *client)
{
    if (client->connection)
        stopwatch_fail(client, &client->connection->portal.watch, client->now, TIMING_UNANSWERED,
                       "the operator gave up the move");
}

static void give_up_stuck(struct client *client)
{
    const struct connection *connection = client->connection;
    const struct portal_space *portal = &connection->portal;
    char reason[320] = "the server left the client in portal space for a minute";
    if (*portal->portal_name)
        text_append(reason, sizeof reason, ", after \"%s\"", portal->portal_name);
    if (connection->embodied && portal->phase != PORTAL_AWAITING_DESTINATION)
        text_append(reason, sizeof reason, ", on the way to %s",
                    position_text(&client_player(client)->position).text);
    client_give_up(client, LOGIN_STUCK_IN_PORTAL, reason);
}

void portal_space_update(struct client *client)
{
    struct connection *connection = client->connection;
    struct portal_space *portal = &connection->portal;
    if (portal->phase == PORTAL_LOADING && connection->streaming.complete) {
        portal->phase = PORTAL_AWAITING_ARRIVAL;
        portal->watch.own_seconds += client->now - portal->loading_since;
        login_send(connection->login, &(struct message){.type = MESSAGE_LOGIN_COMPLETE});
    }
    if (client->now < portal_space_due(client) || connection->has_failed)
        return;
    if (portal->phase == PORTAL_ARRIVED)
        stopwatch_fail(client, &portal->watch, client->now, TIMING_UNANSWERED,
                       "the operator ordered a move, and none came");
    else
        give_up_stuck(client);
}

double portal_space_due(const struct client *client)
{
    const struct portal_space *portal = &client->connection->portal;
    if (portal->phase != PORTAL_ARRIVED)
        return portal->entered + PORTAL_SPACE_TIMEOUT_SECONDS;
    return portal->watch.running ? portal->watch.start + ANSWER_TIMEOUT_SECONDS : INFINITY;
}
