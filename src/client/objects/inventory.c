/* What goes into and out of containers and hands. The server stamps none of it. */
#include "client/objects/table_local.h"

void object_table_set_container(struct object_table *table, uint32_t item, uint32_t container,
                                bool open, double now)
{
    struct entry *entry = table_entry(table, item);
    if (!entry)
        return;
    entry->object.container = container;
    if (!container) {
        table_refile(table, entry);
        return;
    }
    entry->object.wielder = 0;
    table_attach(table, entry, 0, 0);
    if (!open)
        table_abandon(table, entry, now);
}

void object_table_set_wielder(struct object_table *table, uint32_t item, uint32_t wielder)
{
    struct entry *entry = table_entry(table, item);
    if (!entry || (!wielder && !entry->object.wielder))
        return;
    entry->object.wielder = wielder;
    if (wielder)
        entry->object.container = 0;
    table_refile(table, entry);
}

void object_table_close_container(struct object_table *table, uint32_t container, double now)
{
    for (struct entry *held = id_map_find(&table->held, container); held; held = held->next_held)
        if (!held->object.parent && !held->object.wielder)
            table_abandon(table, held, now);
}
