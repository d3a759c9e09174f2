/*
 * What must leave the table, and which creates may enter it.
 *
 * For a second after a teleport ACE holds its creates back, but not its deletes, so a delete can
 * overtake its create, which would then leave a ghost. Such a delete is held, and cancels that one
 * create. But ACE also deletes things and sends them again under the same GUID and instance, and an
 * object lost that way never comes back. So no other delete is held, and none cancels what a client
 * would miss most or ACE resends most: placed objects and held items.
 */
#include "client/objects/table_local.h"

#define LATE_CREATE_SECONDS 2.0 /* ACE's one, and another for a slow tick */

void object_table_note_teleport(struct object_table *table, double now)
{
    table->late_creates_until = now + LATE_CREATE_SECONDS;
}

bool object_table_awaits_late_creates(const struct object_table *table, double now)
{
    return now <= table->late_creates_until;
}

void table_count_unknown(struct object_table *table, double now)
{
    if (!object_table_awaits_late_creates(table, now))
        ledger_add(table->ledger, COUNTER_OBJECTS_UNKNOWN_UPDATES, 1);
}

static void note_absence(struct object_table *table, struct absence absence)
{
    table->absences[table->next_absence++ % ABSENCES_KEPT] = absence;
}

/* Each is good for one message. */
static bool take_absence(struct object_table *table, uint32_t guid, double now,
                         struct absence *taken)
{
    for (size_t i = 0; i < ABSENCES_KEPT; i++) {
        struct absence *absence = &table->absences[i];
        if (absence->guid == guid && now < absence->until) {
            *taken = *absence;
            *absence = (struct absence){0};
            return true;
        }
    }
    return false;
}

void table_mark_leaving(struct object_table *table, struct entry *entry, enum fate fate)
{
    if (entry->fate != FATE_STAYING)
        return;
    entry->fate = fate;
    ARRAY_PUSH(&table->ledger->heap, &table->leaving,
               (struct departure){entry->object.id, entry->deadline});
}

void table_abandon(struct object_table *table, struct entry *item, double now)
{
    if (table_is_players(table, item))
        return;
    item->unattended = true;
    if (item->deadline == NO_DEADLINE)
        table_set_deadline(table, item, now + OBJECT_LINGER_SECONDS);
}

static void take_along(struct object_table *table, struct entry *held, enum fate fate, double now)
{
    const struct object *object = &held->object;
    if (object->id.guid == table->player || held->fate != FATE_STAYING)
        return;
    if (!object->parent && !object->wielder) {
        table_abandon(table, held, now);
        return;
    }
    table_mark_leaving(table, held, fate);
    if (fate == FATE_DELETED)
        note_absence(table, (struct absence){.guid = object->id.guid,
                                             .awaits = AWAITS_DELETE,
                                             .until = now + OBJECT_LINGER_SECONDS});
}

void table_spread_leaving(struct object_table *table, size_t first, double now)
{
    for (size_t i = first; i < table->leaving.count; i++) {
        uint32_t guid = table->leaving.items[i].id.guid;
        enum fate fate = table_entry(table, guid)->fate;
        for (struct entry *held = id_map_find(&table->held, guid); held; held = held->next_held)
            take_along(table, held, fate, now);
    }
}

static bool is_listed(uint32_t guid, const struct object_child *children, size_t child_count)
{
    for (size_t i = 0; i < child_count; i++)
        if (children[i].guid == guid)
            return true;
    return false;
}

/* What it holds is filed under its GUID, and so passes to its successor. */
static void replace(struct object_table *table, struct entry *known,
                    const struct object_child *children, size_t child_count, double now)
{
    uint32_t guid = known->object.id.guid;
    ledger_add(table->ledger, COUNTER_OBJECTS_KNOWN_CREATES, 1);
    table_mark_leaving(table, known, FATE_REPLACED);

    size_t first = table->leaving.count;
    for (struct entry *held = id_map_find(&table->held, guid); held; held = held->next_held)
        if (held->object.parent && !table_is_players(table, held) &&
            !is_listed(held->object.id.guid, children, child_count))
            table_mark_leaving(table, held, FATE_REPLACED);
    table_spread_leaving(table, first, now);
}

static bool was_overtaken(struct object_table *table, const struct object *created, double now)
{
    struct absence absence;
    return take_absence(table, created->id.guid, now, &absence) &&
           absence.awaits == AWAITS_CREATE &&
           !stamp_is_newer(created->stamps[STAMP_INSTANCE], absence.instance) && !created->parent &&
           !created->wielder && !created->container;
}

bool object_table_admit(struct object_table *table, const struct object *created,
                        const struct object_child *children, size_t child_count, double now)
{
    uint32_t guid = created->id.guid;
    struct entry *known = table_entry(table, guid);
    if (known) {
        replace(table, known, children, child_count, now);
        return true;
    }
    if (guid == 0 || guid == table->player)
        return guid != 0;
    if (table->entries.count < OBJECT_TABLE_LIMIT)
        return !was_overtaken(table, created, now);
    table_refuse(table, REFUSED_CREATE);
    return false;
}

void object_table_discard(struct object_table *table, uint32_t guid, double now)
{
    struct entry *entry = table_entry(table, guid);
    if (!entry || guid == table->player)
        return;
    size_t first = table->leaving.count;
    table_mark_leaving(table, entry, FATE_DELETED);
    table_spread_leaving(table, first, now);
}

static void delete_unknown(struct object_table *table, uint32_t guid, uint16_t instance, double now)
{
    struct absence absence;
    if (take_absence(table, guid, now, &absence) && absence.awaits == AWAITS_DELETE)
        return;
    table_count_unknown(table, now);
    if (object_table_awaits_late_creates(table, now) && !guid_is_static(guid))
        note_absence(table,
                     (struct absence){guid, instance, AWAITS_CREATE, now + OBJECT_LINGER_SECONDS});
}

void object_table_delete(struct object_table *table, uint32_t guid, uint16_t instance, double now)
{
    const struct entry *entry = table_entry(table, guid);
    if (!entry)
        delete_unknown(table, guid, instance, now);
    else if (entry->object.stamps[STAMP_INSTANCE] == instance)
        object_table_discard(table, guid, now);
    else
        ledger_add(table->ledger, COUNTER_OBJECTS_STALE_UPDATES, 1);
}

void object_table_dismiss_all(struct object_table *table)
{
    for (size_t i = 0; i < table->entries.count; i++)
        table_mark_leaving(table, table->entries.items[i], FATE_DISMISSED);
    for (size_t i = 0; i < ABSENCES_KEPT; i++)
        table->absences[i] = (struct absence){0};
}

struct object *object_table_next_leaving(struct object_table *table)
{
    while (table->left < table->leaving.count) {
        struct object *object = object_table_get(table, table->leaving.items[table->left++].id);
        if (object)
            return object;
    }
    table->left = table->leaving.count = 0;
    return NULL;
}
