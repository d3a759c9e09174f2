/*
 * Records what the server tells a client, for the checker. It changes nothing that the client does.
 *
 * The link keeps order, so the answer to a ping shows that the client has all that the server sent
 * before it. A ping that is sent after such an answer, and is itself answered, is a round. The
 * server has had time to do whatever it puts off once three rounds have passed, be it ever so slow.
 */

#include "base/text.h"
#include "client/client_local.h"

#define SHORTEST_ROUND_SECONDS 0.7

/* ACE sends from one queue a tick, and news of objects last. While it is slow or has much else to
 * say, it can answer pings and hold that news back. */
#define PROMPT_EXTRA_SECONDS 0.25

/* A teleport is stuck only if the server has gone on answering for this much of it. */
#define STUCK_SECONDS 30.0

enum {
    FEW_MESSAGES = 10,
    MOST_NOTES = 32768, /* between two observations */
};

static bool is_observing(const struct client *client)
{
    return client->hooks.observed && client->connection->player;
}

void observer_start(struct client *client)
{
    struct observer *observer = &client->connection->observer;
    for (size_t i = 0; i < PROVING_ROUNDS; i++)
        observer->hearing.rounds[i] = client->now;
    observer->hearing.least_seconds = INFINITY;
    observer->malformed = ledger_get(&client->ledger, COUNTER_NET_MALFORMED);
    observer->bringing = observer->pack_changed = true;
}

void observer_release(struct observer *observer)
{
    ARRAY_RELEASE(&observer->notes);
    ARRAY_RELEASE(&observer->dropped);
    ARRAY_RELEASE(&observer->strays);
    ARRAY_RELEASE(&observer->removals);
    ARRAY_RELEASE(&observer->early_removals);
}

void observer_note_ping(struct client *client, double sent, double received)
{
    struct hearing *hearing = &client->connection->observer.hearing;
    double *rounds = hearing->rounds;
    hearing->least_seconds = fmin(hearing->least_seconds, received - sent);
    if (sent < hearing->next_round)
        return;
    hearing->next_round = fmax(sent + SHORTEST_ROUND_SECONDS, received);
    bool nothing_waits = received - sent < hearing->least_seconds + PROMPT_EXTRA_SECONDS &&
                         hearing->other_messages < FEW_MESSAGES;
    if (hearing->object_messages > 0 || nothing_waits) {
        memmove(rounds, rounds + 1, (PROVING_ROUNDS - 1) * sizeof *rounds);
        rounds[PROVING_ROUNDS - 1] = sent;
    }
    hearing->object_messages = hearing->other_messages = 0;
}

struct note observer_note_of(const struct client *client, enum note_kind kind,
                             const struct object *object, double received)
{
    struct note note = {kind, .after = client->connection->observer.hearing.rounds[0],
                        .time = received};
    if (object) {
        note.guid = object->id.guid;
        note.class_id = object->class_id;
        note.count = object->stack_size;
        text_copy(note.name, sizeof note.name, object->name);
    }
    return note;
}

void observer_add_note(struct client *client, const struct note *note)
{
    struct observer *observer = &client->connection->observer;
    observer->overflowed |= observer->notes.count == MOST_NOTES;
    if (!observer->overflowed)
        ARRAY_PUSH(&client->ledger.heap, &observer->notes, *note);
}

void observer_before_message(struct client *client, const struct message *message, double received)
{
    struct observer *observer = &client->connection->observer;
    if (!is_observing(client))
        return;
    if (message_queue(message->type) == QUEUE_OBJECTS)
        observer->hearing.object_messages++;
    else
        observer->hearing.other_messages++;
    if (message->type == MESSAGE_PLAYER_TELEPORT) {
        observer->teleports += client->connection->portal.phase == PORTAL_ARRIVED;
        observer->teleported_at = received;
        observer->strays.count = observer->early_removals.count = 0;
    }
    sight_before_message(client, message, received);
    items_before_message(client, message, received);
}

void observer_after_message(struct client *client, const struct message *message, double received)
{
    if (!is_observing(client))
        return;
    if (message->type == MESSAGE_PLAYER_CREATE)
        client->connection->observer.teleported_at = received;
    if (message->type == MESSAGE_CREATE_OBJECT || message->type == MESSAGE_UPDATE_OBJECT)
        sight_after_create(client, &message->object, received);
    items_after_message(client, message, received);
}

void observer_note_sent(struct client *client, const struct message *message)
{
    if (is_observing(client))
        items_note_sent(client, message);
}

void observer_note_destination(struct client *client, uint32_t cell, double received)
{
    if (is_observing(client))
        observer_add_note(client, &(struct note){NOTE_SENT_TO, .other = cell, .time = received});
}

void observer_note_dropped(struct client *client, const struct object *object)
{
    if (is_observing(client))
        sight_drop(client, object->id.guid, testimony_of(object)->spot.cell);
}

/* What the client could not read, the server has sent all the same. */
static bool has_gap(const struct client *client)
{
    const struct observer *observer = &client->connection->observer;
    return observer->overflowed ||
           ledger_get(&client->ledger, COUNTER_NET_MALFORMED) > observer->malformed;
}

/* Adds what every observation has, and hands it over. */
static void deliver(struct client *client, struct observation *observation)
{
    const struct connection *connection = client->connection;
    struct observer *observer = &client->connection->observer;
    struct possessions pack = {0};
    observation->has_pack = observer->pack_changed && connection->model->pack.complete;
    if (observation->has_pack)
        items_list(client, &pack);
    observation->character = connection->player;
    if (connection->embodied)
        text_copy(observation->name, sizeof observation->name, client_player(client)->name);
    observation->time = client->now;
    observation->teleports = observer->teleports;
    observation->teleported_at = observer->teleported_at;
    observation->is_first = !observer->has_observed;
    observation->notes.items = observer->notes.items;
    observation->notes.count = observer->notes.count;
    observation->pack.items = pack.list.items;
    observation->pack.count = pack.list.count;
    client->hooks.observed(client->hooks.context, observation);

    observer->has_observed = true;
    observer->pack_changed = false;
    observer->teleports = 0;
    ARRAY_RELEASE(&observer->notes);
    ARRAY_RELEASE(&pack.list);
}

/* A player that is in no landblock has its pings answered, and is told nothing. */
static double heard_until(const struct connection *connection)
{
    double proven = connection->observer.hearing.rounds[0];
    return connection->landblock_loss.ruled_out ? proven : fmin(proven, connection->portal.arrived);
}

void observer_update(struct client *client)
{
    struct observer *observer = &client->connection->observer;
    if (!is_observing(client) || has_gap(client))
        return;
    sight_review_dropped(client);
    if (client->now < observer->next)
        return;
    observer->next = client->now + OBSERVATION_PERIOD_SECONDS - LIVENESS_PERIOD_SECONDS / 2;

    struct observation observation = {.presence = PRESENCE_IN_WORLD,
                                      .heard_until = heard_until(client->connection),
                                      .viewpoint = sight_viewpoint(client)};
    struct outlook view = {0};
    sight_look(client, &observation.viewpoint, &view);
    observation.sightings.items = view.sightings.items;
    observation.sightings.count = view.sightings.count;
    observation.excused.items = view.excused.items;
    observation.excused.count = view.excused.count;
    observation.strays.items = observer->strays.items;
    observation.strays.count = observer->strays.count;
    if (client->connection->portal.phase == PORTAL_ARRIVED && !has_gap(client))
        deliver(client, &observation);
    ARRAY_RELEASE(&view.sightings);
    ARRAY_RELEASE(&view.excused);
    ARRAY_RELEASE(&view.owed_cells);
}

static void note_if_stuck(struct client *client)
{
    const struct connection *connection = client->connection;
    const struct portal_space *portal = &connection->portal;
    if (!connection->has_failed || connection->failure.cause != LOGIN_STUCK_IN_PORTAL ||
        connection->pings.last_answered < portal->entered + STUCK_SECONDS)
        return;
    struct note note = {NOTE_STUCK, .after = portal->entered, .time = client->now};
    text_copy(note.name, sizeof note.name, portal->portal_name);
    observer_add_note(client, &note);
}

static void note_if_in_no_landblock(struct client *client)
{
    const struct connection *connection = client->connection;
    if (connection->has_failed && connection->failure.cause == LOGIN_NO_LANDBLOCK)
        observer_add_note(client,
                          &(struct note){NOTE_NO_LANDBLOCK, .other = client->arrival.position.cell,
                                         .after = client->arrival.time, .time = client->now});
}

void observer_finish(struct client *client)
{
    const struct connection *connection = client->connection;
    if (!client->hooks.observed || isinf(connection->portal.entered))
        return;
    note_if_stuck(client);
    note_if_in_no_landblock(client);
    bool missed_nothing = connection->logged_off && !connection->dead && !has_gap(client);
    struct observation observation = {
        .presence = missed_nothing ? PRESENCE_LOGGED_OFF : PRESENCE_LOST,
        .heard_until = missed_nothing ? INFINITY : -INFINITY,
    };
    if (connection->embodied && connection->portal.phase != PORTAL_AWAITING_DESTINATION)
        observation.viewpoint.spot = sight_viewpoint(client).spot;
    deliver(client, &observation);
}
