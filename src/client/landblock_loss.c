/*
 * ACE unloads a landblock that has been idle for five minutes, and learns that a newcomer is in it
 * only at that player's next heartbeat, up to 5 s after the arrival. A player who comes in between
 * is unloaded with it. Until the next login, ACE answers its pings and does nothing else for it.
 *
 * Two things show that. It no longer ages and no report of its position is echoed; and a later
 * teleport names a destination without placing the player there.
 */

#include "base/text.h"
#include "client/client_local.h"

#define HEARTBEAT_SECONDS 5.0

static void give_up(struct client *client)
{
    char reason[320] = "";
    text_append(reason, sizeof reason,
                "the server has ignored the character since it arrived at %s; ACE does that when "
                "it unloads a landblock that a player has just entered",
                position_text(&client->arrival.position).text);
    client_give_up(client, LOGIN_NO_LANDBLOCK, reason);
}

void landblock_loss_note_position(struct client *client)
{
    struct connection *connection = client->connection;
    if (connection->portal.phase == PORTAL_ARRIVED)
        connection->landblock_loss.ruled_out = true;
    else if (connection->portal.phase != PORTAL_AWAITING_DESTINATION)
        connection->landblock_loss.placed = client->server_shows_placing = true;
}

/* The landblock's tick ages its players. Until the heartbeat, that can still be unloaded. */
void landblock_loss_note_age(struct client *client, double received)
{
    struct connection *connection = client->connection;
    connection->landblock_loss.ruled_out |=
        connection->portal.phase == PORTAL_ARRIVED &&
        received > connection->portal.arrived + HEARTBEAT_SECONDS;
}

bool landblock_loss_check_arrival(struct client *client)
{
    const struct connection *connection = client->connection;
    bool is_teleport = connection->portal.arrived > 0;
    if (is_teleport && client->server_shows_placing && !connection->landblock_loss.placed)
        give_up(client);
    return !connection->has_failed;
}

void landblock_loss_update(struct client *client)
{
    struct connection *connection = client->connection;
    struct landblock_loss *loss = &connection->landblock_loss;
    if (client_state(client) != CLIENT_IN_WORLD || loss->ruled_out ||
        client->now < connection->portal.arrived + HEARTBEAT_SECONDS)
        return;
    if (loss->deadline == 0) {
        /* The server's own position is no step, and so sets off no portal. */
        if (connection->reports.last_report < connection->portal.entered)
            reports_send_untimed(client, &loss->destination);
        loss->deadline = client->now + ANSWER_TIMEOUT_SECONDS;
    } else if (connection->pings.last_answered > loss->deadline) {
        give_up(client);
    }
}
