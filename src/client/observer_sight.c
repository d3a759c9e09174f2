/*
 * What a client records of its surroundings. It goes by ACE's rule of sight and by the positions
 * that the server gave, so neither the client's liveness rule nor its physics has a say.
 */

#include "assets/landblock.h"
#include "base/text.h"
#include "client/client_local.h"

/* ACE forgets what has been out of sight for 25 s. This leaves room for a late look and link. */
#define TRUSTED_UNSEEN_SECONDS 20.0

#define SURELY_FORGOTTEN_SECONDS 40.0
#define STRAY_SECONDS            30.0 /* after its last news */
#define SWING_SECONDS            5.0  /* from a creature's going for the player to its blow */

#define MELEE_METRES 5.0f

enum {
    NEAR_LANDBLOCKS = 2, /* a walk of some seconds can bring these into sight */
    MOST_REMOVALS = 256,
    UNSEEN_STATES = STATE_NO_DRAW | STATE_HIDDEN | STATE_CLOAKED,
};

struct testimony *testimony_of(const struct object *object)
{
    return &((struct entity *)object->user)->testimony;
}

static bool stands_alone(const struct object *object)
{
    return object->position.cell && !object->parent && !object->wielder && !object->container;
}

static bool is_within(const struct client *client, uint32_t cell, int landblocks)
{
    uint32_t own = testimony_of(client_player(client))->spot.cell;
    return landblock_distance(cell_landblock(own), cell_landblock(cell)) <= landblocks;
}

/* The player's, by the server's word. NULL if it is not loaded. */
static const struct landblock *own_landblock(const struct client *client)
{
    uint16_t id = cell_landblock(testimony_of(client_player(client))->spot.cell);
    const struct landblock *landblocks[STREAMED_LANDBLOCKS];
    for (size_t i = streaming_loaded(client, landblocks); i-- > 0;)
        if (landblocks[i]->id == id)
            return landblocks[i];
    return NULL;
}

struct viewpoint sight_viewpoint(const struct client *client)
{
    struct spot spot = testimony_of(client_player(client))->spot;
    const struct landblock *landblock = own_landblock(client);
    const struct interior *room = landblock ? landblock_interior(landblock, spot.cell) : NULL;
    if (room)
        return (struct viewpoint){spot, room->seen_from_outside, room->visible_count,
                                  room->visible};
    return (struct viewpoint){spot, .sees_outdoors = !cell_is_interior(spot.cell)};
}

/* Takes the fringe off the visible list. An object can be a cell away from its last position, and
 * ACE announces a monster by the list of the monster's own cell. */
static void narrow_to_owed_cells(const struct client *client, struct viewpoint *viewpoint,
                                 struct outlook *view)
{
    const struct landblock *landblock = own_landblock(client);
    for (size_t i = 0; i < viewpoint->visible_count; i++)
        if (interior_sees_well(landblock, landblock_interior(landblock, viewpoint->spot.cell),
                               viewpoint->visible[i]))
            ARRAY_PUSH(NULL, &view->owed_cells, viewpoint->visible[i]);
    viewpoint->visible = view->owed_cells.items;
    viewpoint->visible_count = view->owed_cells.count;
}

/* ---- What the client has let go by itself ----
 *
 * The server may still count on the client's having it, and then never sends it again. That is not
 * the server's fault, so the object is excused, unless it was far away and stayed so until a ping
 * had gone to the server and back. */

void sight_drop(struct client *client, uint32_t guid, uint32_t cell)
{
    struct observer *observer = &client->connection->observer;
    observer->overflowed |= observer->dropped.count == OBJECT_TABLE_LIMIT;
    if (!cell || observer->overflowed)
        return;
    bool near = !client->connection->embodied || is_within(client, cell, NEAR_LANDBLOCKS);
    ARRAY_PUSH(&client->ledger.heap, &observer->dropped,
               (struct dropped_object){guid, cell, (float)client->now,
                                       near ? (float)client->now : -INFINITY});
}

static bool is_excused(const struct client *client, const struct dropped_object *dropped)
{
    return client->now < dropped->near_at + SURELY_FORGOTTEN_SECONDS ||
           client->connection->pings.last_answered <= dropped->dropped_at;
}

void sight_review_dropped(struct client *client)
{
    struct observer *observer = &client->connection->observer;
    for (size_t i = observer->dropped.count; i-- > 0;) {
        struct dropped_object *dropped = &observer->dropped.items[i];
        if (!is_excused(client, dropped) ||
            object_table_find(client->connection->objects, dropped->guid))
            ARRAY_SWAP_REMOVE(&observer->dropped, i);
        else if (is_within(client, dropped->cell, NEAR_LANDBLOCKS))
            dropped->near_at = (float)client->now;
    }
    if (observer->dropped.count == 0)
        ARRAY_RELEASE(&observer->dropped);
}

static void follow_dropped(struct client *client, uint32_t guid, uint32_t cell)
{
    struct observer *observer = &client->connection->observer;
    for (size_t i = 0; i < observer->dropped.count; i++) {
        struct dropped_object *dropped = &observer->dropped.items[i];
        if (dropped->guid == guid && is_excused(client, dropped)) {
            dropped->cell = cell;
            dropped->near_at = (float)client->now;
        }
    }
}

/* ---- What the server tells of, and has not created ---- */

static struct stray *find_stray(struct observer *observer, uint32_t guid)
{
    for (size_t i = 0; i < observer->strays.count; i++)
        if (observer->strays.items[i].guid == guid)
            return &observer->strays.items[i];
    return NULL;
}

static void forget_stray(struct observer *observer, uint32_t guid)
{
    const struct stray *stray = find_stray(observer, guid);
    if (stray)
        ARRAY_SWAP_REMOVE(&observer->strays, stray - observer->strays.items);
}

/* NULL if it is new, and either not `wanted` or one too many. */
static struct stray *hear_of_stray(struct client *client, uint32_t guid, bool wanted,
                                   double received)
{
    struct observer *observer = &client->connection->observer;
    struct stray *stray = find_stray(observer, guid);
    if (!stray && wanted && observer->strays.count < MOST_STRAYS &&
        guid != client->connection->ignored) {
        ARRAY_PUSH(&client->ledger.heap, &observer->strays, (struct stray){.guid = guid});
        stray = &observer->strays.items[observer->strays.count - 1];
    }
    if (stray)
        stray->told_at = (float)received;
    return stray;
}

static bool knows_creature(const struct client *client, const char *name)
{
    const struct object *object;
    for (size_t cursor = 0; (object = object_table_next(client->connection->objects, &cursor));)
        if (strncmp(object->name, name, OBJECT_NAME_SIZE - 1) == 0)
            return true;
    return false;
}

/* A blow has a name and no GUID. Some creatures are meant to be unseen, but of those the server
 * sends no motion either. */
static void take_blow(struct client *client, const char *name, double received)
{
    struct observer *observer = &client->connection->observer;
    struct stray *attacker = NULL;
    for (size_t i = 0; i < observer->strays.count; i++) {
        struct stray *stray = &observer->strays.items[i];
        if (stray->aimed_at > (attacker ? attacker->aimed_at : MAX(received - SWING_SECONDS, 0)))
            attacker = stray;
    }
    if (!attacker || knows_creature(client, name))
        return;
    attacker->struck_at = (float)received;
    text_copy(attacker->name, sizeof attacker->name, name);
}

/* ---- Messages ---- */

/* A monster in melee sticks to its target, through room after room, and ACE sends no position. */
static void note_if_dragged(const struct client *client, struct testimony *testimony)
{
    if (!testimony->stuck_to)
        return;
    const struct object *target =
        object_table_find(client->connection->objects, testimony->stuck_to);
    testimony->dragged |=
        !target || spot_distance(testimony_of(target)->spot, testimony->spot) > MELEE_METRES;
}

static void take_position(struct client *client, const struct position_update *update,
                          double received)
{
    const struct object *object = object_table_find(client->connection->objects, update->guid);
    struct spot spot = spot_of(&update->position);
    if (object) {
        items_note_placed(client, object, received);
        testimony_of(object)->spot = spot;
        testimony_of(object)->stuck_to = 0;
        testimony_of(object)->dragged = false;
        testimony_of(object)->told_at = (float)received;
        if (update->guid == client->connection->player)
            sight_review_dropped(client);
        return;
    }
    bool near = is_within(client, spot.cell, 1);
    struct stray *stray = hear_of_stray(client, update->guid, near, received);
    if (stray)
        stray->spot = spot;
    if (near)
        follow_dropped(client, update->guid, spot.cell);
}

static void take_motion(struct client *client, const struct motion_update *update, double received)
{
    const struct object *object = object_table_find(client->connection->objects, update->guid);
    if (object) {
        const struct movement *movement = &update->movement;
        struct testimony *testimony = testimony_of(object);
        note_if_dragged(client, testimony);
        testimony->stuck_to = movement->type == MOVEMENT_STATE && !guid_is_player(update->guid)
                                  ? movement->target
                                  : 0;
        testimony->told_at = (float)received;
        testimony->slain = movement->state.forward.command == MOTION_DEAD &&
                           object->description & DESCRIPTION_ATTACKABLE &&
                           object->item_type & ITEM_CREATURE && !guid_is_player(update->guid);
        return;
    }
    bool aims = update->movement.target == client->connection->player;
    struct stray *stray = hear_of_stray(client, update->guid, aims, received);
    if (stray && aims)
        stray->aimed_at = (float)received;
}

/* With teleport_visibility_fix, ACE deletes the surroundings of a player that teleports. */
static void take_removal(struct client *client, uint32_t guid, double received)
{
    struct observer *observer = &client->connection->observer;
    const struct object *object = object_table_find(client->connection->objects, guid);
    forget_stray(observer, guid);
    if (object_table_awaits_late_creates(client->connection->objects, client->now) &&
        observer->early_removals.count < MOST_REMOVALS)
        ARRAY_PUSH(&client->ledger.heap, &observer->early_removals, guid);
    if (!object || !stands_alone(object) || client->connection->portal.phase != PORTAL_ARRIVED ||
        testimony_of(object)->untrusted || observer->removals.count == MOST_REMOVALS)
        return;
    struct note note = observer_note_of(client, NOTE_REMOVED, object, received);
    note.other = testimony_of(object)->spot.cell;
    ARRAY_PUSH(&client->ledger.heap, &observer->removals, note);
}

void sight_before_message(struct client *client, const struct message *message, double received)
{
    if (!client->connection->embodied)
        return;
    switch (message->type) {
    case MESSAGE_UPDATE_POSITION:
        take_position(client, &message->position, received);
        break;
    case MESSAGE_UPDATE_MOTION:
        take_motion(client, &message->motion, received);
        break;
    case MESSAGE_DELETE_OBJECT:
    case MESSAGE_PICKUP:
        take_removal(client, message->removal.guid, received);
        break;
    case MESSAGE_ITEM_CONTAINED:
        take_removal(client, message->item.guid, received);
        break;
    case MESSAGE_YOU_WERE_HIT:
    case MESSAGE_YOU_EVADED:
        take_blow(client, message->blow.name, received);
        break;
    default:
        break;
    }
}

/* ACE puts a teleport's creates off by a second, and sends them even for what has gone meanwhile.
 */
static bool is_created_late(const struct client *client, uint32_t guid)
{
    const struct observer *observer = &client->connection->observer;
    if (!object_table_awaits_late_creates(client->connection->objects, client->now))
        return false;
    for (size_t i = 0; i < observer->early_removals.count; i++)
        if (observer->early_removals.items[i] == guid)
            return true;
    return false;
}

void sight_after_create(struct client *client, const struct object_description *created,
                        double received)
{
    const struct object *object = object_table_find(client->connection->objects, created->guid);
    struct spot spot = spot_of(&created->physics.position);
    forget_stray(&client->connection->observer, created->guid);
    if (object) /* ACE sends few positions of a missile, or none */
        *testimony_of(object) = (struct testimony){
            spot, (float)received, (float)received, .untrusted = object->state & STATE_MISSILE,
            .created_late = is_created_late(client, created->guid)};
    else if (ledger_get(&client->ledger, COUNTER_OBJECTS_LIVE) >= OBJECT_TABLE_LIMIT)
        client->connection->observer.overflowed = true;
    else if (created->guid != client->connection->ignored)
        sight_drop(client, created->guid, spot.cell);
}

/* ---- Looking round ---- */

static void look_at(struct client *client, const struct viewpoint *viewpoint,
                    const struct object *object, struct outlook *view)
{
    struct testimony *testimony = testimony_of(object);
    note_if_dragged(client, testimony);
    bool seen = !testimony->dragged && viewpoint_sees(viewpoint, testimony->spot.cell);
    if (testimony->unseen_since > 0 &&
        client->now > testimony->unseen_since + TRUSTED_UNSEEN_SECONDS)
        testimony->untrusted = true;
    if (seen || testimony->unseen_since == 0)
        testimony->unseen_since = seen ? 0 : (float)client->connection->observer.hearing.rounds[0];

    if (!seen || testimony->untrusted || object->state & UNSEEN_STATES) {
        testimony->named = false;
        if (landblock_distance(cell_landblock(viewpoint->spot.cell),
                               cell_landblock(testimony->spot.cell)) <= 1)
            ARRAY_PUSH(NULL, &view->excused, object->id.guid);
        return;
    }
    ARRAY_PUSH(NULL, &view->sightings,
               (struct sighted_object){object->id.guid, testimony->spot, testimony->created_at,
                                       testimony->told_at, testimony->slain,
                                       testimony->created_late &&
                                           testimony->told_at == testimony->created_at});
    if (!testimony->named) {
        struct note note = observer_note_of(client, NOTE_NAMED, object, client->now);
        observer_add_note(client, &note);
        testimony->named = true;
    }
}

/* ACE sends an object again by deleting it and creating it. */
static void confirm_removals(struct client *client)
{
    struct observer *observer = &client->connection->observer;
    for (size_t i = observer->removals.count; i-- > 0;) {
        const struct note *note = &observer->removals.items[i];
        if (client->connection->pings.last_answered <= note->time)
            continue;
        const struct object *object = object_table_find(client->connection->objects, note->guid);
        if (!object || !stands_alone(object))
            observer_add_note(client, note);
        ARRAY_SWAP_REMOVE(&observer->removals, i);
    }
    if (observer->removals.count == 0)
        ARRAY_RELEASE(&observer->removals);
    if (!object_table_awaits_late_creates(client->connection->objects, client->now))
        ARRAY_RELEASE(&observer->early_removals);
}

void sight_look(struct client *client, struct viewpoint *viewpoint, struct outlook *view)
{
    const struct connection *connection = client->connection;
    struct observer *observer = &client->connection->observer;
    narrow_to_owed_cells(client, viewpoint, view);
    ARRAY_RESERVE(NULL, &view->sightings,
                  (size_t)ledger_get(&client->ledger, COUNTER_OBJECTS_LIVE));
    const struct object *object;
    for (size_t cursor = 0; (object = object_table_next(connection->objects, &cursor));)
        if (stands_alone(object) && object->id.guid != connection->player)
            look_at(client, viewpoint, object, view);
    for (size_t i = 0; i < observer->dropped.count; i++)
        if (observer->dropped.items[i].near_at > 0)
            ARRAY_PUSH(NULL, &view->excused, observer->dropped.items[i].guid);
    for (size_t i = observer->strays.count; i-- > 0;)
        if (client->now > observer->strays.items[i].told_at + STRAY_SECONDS)
            ARRAY_SWAP_REMOVE(&observer->strays, i);
    if (observer->strays.count == 0)
        ARRAY_RELEASE(&observer->strays);
    confirm_removals(client);
    for (size_t i = 0; i < observer->removals.count; i++)
        ARRAY_PUSH(NULL, &view->excused, observer->removals.items[i].guid);
}
