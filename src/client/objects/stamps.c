/* Which of the server's updates apply, by their stamps, and what they do to who holds what. */
#include "client/objects/table_local.h"

struct object *object_table_accept(struct object_table *table, uint32_t guid, double now)
{
    struct object *object = object_table_find(table, guid);
    if (!object)
        table_count_unknown(table, now);
    if (object && object->is_leftover) {
        struct entry *entry = (struct entry *)object;
        object->is_leftover = false;
        entry->passes_unseen = entry->passes_back = 0;
    }
    return object;
}

static struct object *stale(struct object_table *table)
{
    ledger_add(table->ledger, COUNTER_OBJECTS_STALE_UPDATES, 1);
    return NULL;
}

struct object *object_table_accept_change(struct object_table *table, uint32_t guid,
                                          uint16_t instance, enum stamp channel, uint16_t stamp,
                                          double now)
{
    struct object *object = object_table_accept(table, guid, now);
    if (!object)
        return NULL;
    if (instance != object->stamps[STAMP_INSTANCE] ||
        !stamp_is_newer(stamp, object->stamps[channel]))
        return stale(table);
    object->stamps[channel] = stamp;
    return object;
}

/* Whether the object is known, and has gone past this stamp. */
static bool is_ahead(const struct object_table *table, uint32_t guid, enum stamp channel,
                     uint16_t stamp)
{
    const struct object *object = object_table_find(table, guid);
    return object && stamp_is_newer(object->stamps[channel], stamp);
}

static bool advance(struct object *object, enum stamp channel, uint16_t stamp)
{
    bool newer = stamp_is_newer(stamp, object->stamps[channel]);
    if (newer)
        object->stamps[channel] = stamp;
    return newer;
}

struct object *object_table_accept_movement(struct object_table *table, uint32_t guid,
                                            uint16_t instance, uint16_t movement,
                                            uint16_t server_control, double now)
{
    if (is_ahead(table, guid, STAMP_SERVER_CONTROL, server_control))
        return stale(table);
    struct object *object =
        object_table_accept_change(table, guid, instance, STAMP_MOVEMENT, movement, now);
    if (object)
        advance(object, STAMP_SERVER_CONTROL, server_control);
    return object;
}

struct accepted_position object_table_accept_position(struct object_table *table, uint32_t guid,
                                                      struct position_stamps stamps,
                                                      const struct position *position, double now)
{
    if (is_ahead(table, guid, STAMP_TELEPORT, stamps.teleport))
        return (struct accepted_position){.object = stale(table)};
    struct object *object = object_table_accept_change(table, guid, stamps.instance, STAMP_POSITION,
                                                       stamps.position, now);
    if (!object)
        return (struct accepted_position){0};

    object->position = *position;
    object->parent = object->attach_point = object->container = object->wielder = 0;
    table_refile(table, (struct entry *)object);
    return (struct accepted_position){
        .object = object,
        .teleported = advance(object, STAMP_TELEPORT, stamps.teleport),
        .forced = advance(object, STAMP_FORCE_POSITION, stamps.force_position),
    };
}

struct object *object_table_accept_parent(struct object_table *table, uint32_t parent,
                                          uint16_t parent_instance, struct object_child child,
                                          uint16_t child_position, double now)
{
    struct object *object = object_table_accept(table, child.guid, now);
    if (!object)
        return NULL;
    if (is_ahead(table, parent, STAMP_INSTANCE, parent_instance) ||
        !advance(object, STAMP_POSITION, child_position))
        return stale(table);
    table_attach(table, (struct entry *)object, parent, child.attach_point);
    return object;
}

struct object *object_table_accept_pickup(struct object_table *table, uint32_t guid,
                                          uint16_t instance, uint16_t position, double now)
{
    struct object *object =
        object_table_accept_change(table, guid, instance, STAMP_POSITION, position, now);
    if (!object)
        return NULL;

    /* ACE may say where an item went before it says that it was picked up. */
    struct entry *entry = (struct entry *)object;
    bool unattended = entry->unattended;
    table_attach(table, entry, 0, 0);
    entry->unattended = unattended;
    return object;
}
