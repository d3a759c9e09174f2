/* Storage: entries by GUID, in a list, and under whatever holds them. */
#include "client/objects/table_local.h"

#include <string.h>

struct object_table *object_table_create(struct ledger *ledger, size_t user_bytes)
{
    struct object_table *table = HEAP_NEW(&ledger->heap, struct object_table);
    table->ledger = ledger;
    table->user_bytes = user_bytes;
    table->by_guid.heap = table->held.heap = &ledger->heap;
    table->late_creates_until = -INFINITY;
    return table;
}

void object_table_destroy(struct object_table *table)
{
    if (!table)
        return;
    while (table->entries.count > 0)
        object_table_remove(table, table->entries.items[0]->object.id);
    ARRAY_RELEASE(&table->entries);
    ARRAY_RELEASE(&table->leaving);
    id_map_release(&table->by_guid);
    id_map_release(&table->held);
    heap_free(table);
}

static void count_object(struct object_table *table, uint32_t guid, int change)
{
    ledger_add(table->ledger, COUNTER_OBJECTS_LIVE, change);
    if (guid_is_player(guid) && guid != table->player)
        ledger_add(table->ledger, COUNTER_OBJECTS_PLAYERS, change);
    if (guid_is_static(guid))
        ledger_add(table->ledger, COUNTER_OBJECTS_PLACED, change);
}

void object_table_set_player(struct object_table *table, uint32_t guid)
{
    bool was_counted = guid_is_player(guid) && table_entry(table, guid);
    bool is_counted = guid_is_player(table->player) && table_entry(table, table->player);
    ledger_add(table->ledger, COUNTER_OBJECTS_PLAYERS, is_counted - was_counted);
    table->player = guid;
}

void table_refuse(struct object_table *table, enum object_refusal refusal)
{
    ledger_add(table->ledger, COUNTER_OBJECTS_REFUSED, 1);
    table->refusal = refusal;
}

enum object_refusal object_table_take_refusal(struct object_table *table)
{
    enum object_refusal refusal = table->refusal;
    table->refusal = REFUSED_NOTHING;
    return refusal;
}

struct object *object_table_find(const struct object_table *table, uint32_t guid)
{
    return (struct object *)table_entry(table, guid);
}

struct object *object_table_get(const struct object_table *table, struct object_id id)
{
    struct object *object = object_table_find(table, id.guid);
    return object && object->id.generation == id.generation ? object : NULL;
}

struct object *object_table_next(const struct object_table *table, size_t *cursor)
{
    return *cursor < table->entries.count ? &table->entries.items[(*cursor)++]->object : NULL;
}

struct object *object_table_next_held(const struct object_table *table, uint32_t holder,
                                      const struct object *previous)
{
    if (previous)
        return (struct object *)((const struct entry *)previous)->next_held;
    return id_map_find(&table->held, holder);
}

static void file_under(struct object_table *table, struct entry *entry, uint32_t holder)
{
    if (holder == entry->holder)
        return;
    if (entry->next_held)
        entry->next_held->previous_held = entry->previous_held;
    if (entry->previous_held)
        entry->previous_held->next_held = entry->next_held;
    else if (entry->next_held)
        id_map_put(&table->held, entry->holder, entry->next_held);
    else
        id_map_remove(&table->held, entry->holder);

    entry->holder = holder;
    entry->previous_held = NULL;
    entry->next_held = id_map_find(&table->held, holder);
    if (entry->next_held)
        entry->next_held->previous_held = entry;
    if (holder)
        id_map_put(&table->held, holder, entry);
}

void table_refile(struct object_table *table, struct entry *entry)
{
    const struct object *object = &entry->object;
    uint32_t bearer = object->parent ? object->parent : object->wielder;
    file_under(table, entry, bearer ? bearer : object->container);
    entry->unattended = false;
}

void table_attach(struct object_table *table, struct entry *entry, uint32_t parent,
                  uint32_t attach_point)
{
    entry->object.parent = parent;
    entry->object.attach_point = attach_point;
    entry->object.position.cell = 0;
    table_refile(table, entry);
}

void table_set_deadline(struct object_table *table, struct entry *entry, double deadline)
{
    ledger_add(table->ledger, COUNTER_OBJECTS_DEADLINES,
               (deadline != NO_DEADLINE) - (entry->deadline != NO_DEADLINE));
    entry->deadline = deadline;
}

bool table_is_players(const struct object_table *table, const struct entry *entry)
{
    for (int depth = 0; entry && depth < OBJECT_DEEPEST_HOLDING; depth++) {
        if (entry->object.id.guid == table->player)
            return true;
        if (!entry->holder)
            break;
        if (entry->holder == table->player)
            return true;
        entry = table_entry(table, entry->holder);
    }
    return false;
}

bool object_table_is_players(const struct object_table *table, const struct object *object)
{
    return table_is_players(table, (const struct entry *)object);
}

static struct entry *new_entry(const struct object_table *table, const struct object *created)
{
    size_t length = strnlen(created->name, OBJECT_NAME_SIZE - 1);
    struct entry *entry =
        heap_allocate(&table->ledger->heap, 1, sizeof *entry + table->user_bytes + length + 1);
    char *user = (char *)(entry + 1);
    entry->object = *created;
    entry->object.user = user;
    entry->object.name = memcpy(user + table->user_bytes, created->name, length);
    return entry;
}

struct object *object_table_add(struct object_table *table, const struct object *created,
                                const struct object_child *children, size_t child_count)
{
    uint32_t guid = created->id.guid;
    const struct object *predecessor = object_table_find(table, guid);
    if (predecessor)
        object_table_remove(table, predecessor->id);

    struct entry *entry = new_entry(table, created);
    entry->object.id.generation = ++table->generation;
    entry->index = (uint32_t)table->entries.count;
    entry->deadline = NO_DEADLINE;
    ARRAY_PUSH(&table->ledger->heap, &table->entries, entry);
    id_map_put(&table->by_guid, guid, entry);
    table_refile(table, entry);
    count_object(table, guid, 1);
    ledger_add(table->ledger, COUNTER_OBJECTS_CREATED, 1);

    for (size_t i = 0; i < child_count; i++) {
        struct entry *child = table_entry(table, children[i].guid);
        if (child && child != entry) {
            child->object.parent = guid;
            child->object.attach_point = children[i].attach_point;
            table_refile(table, child);
        }
    }
    return &entry->object;
}

void object_table_remove(struct object_table *table, struct object_id id)
{
    struct entry *entry = (struct entry *)object_table_get(table, id);
    if (!entry)
        return;
    ledger_add(table->ledger, COUNTER_OBJECTS_DELETED, entry->fate == FATE_DELETED);
    ledger_add(table->ledger, COUNTER_OBJECTS_EXPIRED, entry->fate == FATE_EXPIRED);
    count_object(table, id.guid, -1);
    table_set_deadline(table, entry, NO_DEADLINE);
    file_under(table, entry, 0);
    id_map_remove(&table->by_guid, id.guid);
    table->entries.items[table->entries.count - 1]->index = entry->index;
    ARRAY_SWAP_REMOVE(&table->entries, entry->index);
    heap_free(entry);
}
