/* The server's news of objects: the table judges its stamps, and then the parts are told. */

#include "base/prefetch.h"
#include "client/client_local.h"

static void create(struct client *client, const struct object_description *description,
                   double received)
{
    struct connection *connection = client->connection;
    struct holding before = player_holding(connection->model, description->guid);
    const struct object *object = entities_create(client, description);
    if (!object)
        return;
    if (object->id.guid != connection->player) {
        player_compare_holding(connection->model, &before, received);
        entities_tear_down_leaving(client);
        return;
    }
    character_apply(client);
    if (connection->embodied)
        return;
    connection->embodied = true;
    ledger_set(&client->ledger, COUNTER_CLIENTS_IN_WORLD, 1);
    portal_space_enter(client);
    portal_space_destination(client, &object->position, received);
}

static void note_parting(struct client *client, const struct position_update *update)
{
    struct connection *connection = client->connection;
    const struct object *object = object_table_find(connection->objects, update->guid);
    if (!object || update->teleport_stamp == object->stamps[STAMP_TELEPORT] ||
        !connection->embodied)
        return;
    const struct landblock *landblocks[STREAMED_LANDBLOCKS];
    struct sight sight = {client->settings.liveness, client_player(client)->position, landblocks,
                          streaming_loaded(client, landblocks)};
    liveness_note_parting(connection->objects, &sight, object);
}

static void update_position(struct client *client, const struct position_update *update,
                            double received)
{
    struct connection *connection = client->connection;
    struct position_stamps stamps = {update->instance_stamp, update->position_stamp,
                                     update->teleport_stamp, update->force_position_stamp};
    note_parting(client, update);
    struct accepted_position accepted = object_table_accept_position(
        connection->objects, update->guid, stamps, &update->position, client->now);
    if (!accepted.object)
        return;
    struct server_position position = {update->position, accepted.teleported, accepted.forced,
                                       update->grounded, update->placement};
    physics_set_position(connection->physics, accepted.object->id, &position, client->now);
    if (update->guid != connection->player)
        return;

    if (accepted.teleported) {
        portal_space_destination(client, &update->position, received);
        return;
    }
    landblock_loss_note_position(client);
    if (accepted.forced) {
        reports_forget_pending(client);
        reports_send_position(client);
    } else {
        reports_echoed(client, &update->position, received);
        accepted.object->position = client_status(client).position;
    }
}

static void update_motion(struct client *client, const struct motion_update *update)
{
    struct connection *connection = client->connection;
    struct object *object = object_table_accept_movement(
        connection->objects, update->guid, update->instance_stamp, update->movement_stamp,
        update->server_control_stamp, client->now);
    if (!object)
        return;
    const struct movement *movement = &update->movement;
    if (update->guid == connection->player && update->autonomous) {
        /* This only echoes our own keys. Its one use is the run rate that the server has worked
         * out. */
        if (movement->state.forward.command == MOTION_RUN_FORWARD)
            character_learn_run_rate(client, movement->state.forward.speed);
        return;
    }
    if (update->guid == connection->player) {
        connection->stance = movement->stance ? movement->stance : connection->stance;
        connection->reports.keys = (struct keys){0};
        /* The server walks an attacker straight at a target that it cannot hit, and waits even if
         * something is in the way. That is no slow answer, and the bot can find a better way. */
        if (movement->type == MOVEMENT_TO_OBJECT)
            client_cancel_attack(client);
    }
    struct entity *entity = object->user;
    entity->last_motion = client->now;
    entity->dead = movement->state.forward.command == MOTION_DEAD;
    physics_set_movement(connection->physics, object->id, movement, client->now);
}

static void update_state(struct client *client, const struct state_update *update, double received)
{
    struct connection *connection = client->connection;
    struct object *object =
        object_table_accept_change(connection->objects, update->guid, update->instance_stamp,
                                   STAMP_STATE, update->state_stamp, client->now);
    if (!object)
        return;
    object->state = update->state;
    physics_set_state(connection->physics, object->id, update->state, client->now);
    if (update->guid == connection->player)
        portal_space_state(client, update->state, received);
}

static void update_vector(struct client *client, const struct vector_update *update)
{
    struct connection *connection = client->connection;
    struct object *object =
        object_table_accept_change(connection->objects, update->guid, update->instance_stamp,
                                   STAMP_VECTOR, update->vector_stamp, client->now);
    /* The player's own is the echo of a jump that it is already making. */
    if (object && update->guid != connection->player)
        physics_set_vector(connection->physics, object->id, update->velocity, update->spin,
                           client->now);
}

static void update_appearance(struct client *client, const struct appearance_update *update)
{
    struct object *object = object_table_accept_change(client->connection->objects, update->guid,
                                                       update->instance_stamp, STAMP_APPEARANCE,
                                                       update->appearance_stamp, client->now);
    if (object && client->renderer)
        renderer_add_object(client->renderer, object->id, object->setup, &update->appearance);
}

static void update_parent(struct client *client, const struct parent_update *update)
{
    struct object *child = object_table_accept_parent(
        client->connection->objects, update->parent, update->parent_instance_stamp,
        (struct object_child){update->child, update->point}, update->child_position_stamp,
        client->now);
    if (!child)
        return;
    struct entity *entity = child->user;
    entity->placement = update->placement;
    entities_attach(client, child);
}

static void leave_world(struct client *client, const struct object *object)
{
    if (!object || object->id.guid == client->connection->player)
        return;
    physics_leave_world(client->connection->physics, object->id);
}

static void play_effect(struct client *client, const struct played_effect *effect)
{
    struct connection *connection = client->connection;
    struct object *object = object_table_accept(connection->objects, effect->guid, client->now);
    if (object)
        entities_play_effect(client, object, effect->id, effect->strength);
}

static void delete_object(struct client *client, const struct object_removal *removal,
                          double received)
{
    struct connection *connection = client->connection;
    struct holding before = player_holding(connection->model, removal->guid);
    object_table_delete(connection->objects, removal->guid, removal->instance_stamp, client->now);
    entities_tear_down_leaving(client);
    player_compare_holding(connection->model, &before, received);
}

static bool describes_ignored(struct client *client, const struct object_description *object)
{
    struct connection *connection = client->connection;
    const char *name = client->settings.ignored_character;
    if (name && guid_is_player(object->guid) && object->guid != connection->player &&
        login_name_matches(object->weenie.name, name))
        connection->ignored = object->guid;
    return connection->ignored && (object->guid == connection->ignored ||
                                   object->physics.parent.guid == connection->ignored);
}

/* The object whose state the message changes, or 0. */
static uint32_t subject_of(const struct message *message)
{
    switch (message->type) {
    case MESSAGE_DELETE_OBJECT:
        return message->removal.guid;
    case MESSAGE_UPDATE_POSITION:
        return message->position.guid;
    case MESSAGE_UPDATE_MOTION:
        return message->motion.guid;
    case MESSAGE_SET_STATE:
        return message->state.guid;
    case MESSAGE_UPDATE_VECTOR:
        return message->vector.guid;
    case MESSAGE_UPDATE_APPEARANCE:
        return message->appearance.guid;
    case MESSAGE_PARENT:
        return message->parent.parent;
    case MESSAGE_PLAY_EFFECT:
        return message->effect.guid;
    default:
        return 0;
    }
}

void updates_prefetch(const struct client *client, const struct message *message)
{
    uint32_t guid = subject_of(message);
    const struct object *object = object_table_find(client->connection->objects, guid);
    if (!object)
        return;
    prefetch(object, sizeof *object);
    physics_prefetch(client->connection->physics, guid);
    prefetch(object->user, sizeof(struct entity));
}

bool updates_handle(struct client *client, const struct message *message, double received)
{
    struct object_table *table = client->connection->objects;
    if (client->connection->ignored && subject_of(message) == client->connection->ignored)
        return true;
    switch (message->type) {
    case MESSAGE_CREATE_OBJECT:
    case MESSAGE_UPDATE_OBJECT:
        if (!describes_ignored(client, &message->object))
            create(client, &message->object, received);
        break;
    case MESSAGE_DELETE_OBJECT:
        delete_object(client, &message->removal, received);
        break;
    case MESSAGE_UPDATE_POSITION:
        update_position(client, &message->position, received);
        break;
    case MESSAGE_UPDATE_MOTION:
        update_motion(client, &message->motion);
        break;
    case MESSAGE_SET_STATE:
        update_state(client, &message->state, received);
        break;
    case MESSAGE_UPDATE_VECTOR:
        update_vector(client, &message->vector);
        break;
    case MESSAGE_UPDATE_APPEARANCE:
        update_appearance(client, &message->appearance);
        break;
    case MESSAGE_PARENT:
        update_parent(client, &message->parent);
        break;
    case MESSAGE_PICKUP:
        leave_world(client, object_table_accept_pickup(
                                table, message->removal.guid, message->removal.instance_stamp,
                                message->removal.position_stamp, client->now));
        break;
    case MESSAGE_PLAY_EFFECT:
        play_effect(client, &message->effect);
        break;
    default:
        return false;
    }
    return true;
}
