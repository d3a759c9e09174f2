#include "client/objects/liveness.h"

#include <stdlib.h>

#include "assets/landblock.h"
#include "base/prefetch.h"
#include "client/objects/table_local.h"

enum {
    PREFETCHED_ENTRIES = 6,
    FORGETTING_PASSES = 32, /* ACE's 25 s, and the 5 s between its sweeps */
    CREATING_PASSES = 2,
};

/* NULL if it is not loaded. */
static const struct landblock *find_landblock(const struct sight *sight, uint32_t cell)
{
    for (size_t i = 0; i < sight->landblock_count; i++)
        if (sight->landblocks[i]->id == cell_landblock(cell))
            return sight->landblocks[i];
    return NULL;
}

/* NULL for a land cell, and for one that is not loaded. */
static const struct interior *find_interior(const struct sight *sight, uint32_t cell)
{
    const struct landblock *landblock = cell_is_interior(cell) ? find_landblock(sight, cell) : NULL;
    return landblock ? landblock_interior(landblock, cell) : NULL;
}

static bool is_within_envelope(const struct sight *sight, const struct position *position)
{
    if (vec3_length_squared(position_offset(&sight->player, position)) <=
        LIVENESS_ENVELOPE_METRES * LIVENESS_ENVELOPE_METRES)
        return true;
    if (cell_is_interior(position->cell))
        return find_interior(sight, position->cell);
    return find_landblock(sight, position->cell);
}

/* `room` is the player's interior cell, or NULL. */
static bool is_in_visible_cell(const struct sight *sight, const struct interior *room,
                               uint32_t cell)
{
    if (room && cell_landblock(cell) == cell_landblock(room->id) && interior_lists(room, cell))
        return true;
    if ((room && !room->seen_from_outside) ||
        landblock_distance(cell_landblock(sight->player.cell), cell_landblock(cell)) > 1)
        return false;

    /* Until the player's own room is loaded, any cell may turn out to be on its list. */
    if (!room && cell_is_interior(sight->player.cell))
        return true;
    const struct interior *other = find_interior(sight, cell);
    return !other || other->seen_from_outside;
}

/* What is held is in sight while its outermost holder is. */
static bool is_in_sight(struct object_table *table, const struct sight *sight,
                        const struct interior *room, const struct entry *entry)
{
    if (table_is_players(table, entry))
        return true;
    bool was_in_sight = entry->deadline == NO_DEADLINE;
    for (int depth = 1; entry && entry->holder; depth++) {
        if (depth == OBJECT_DEEPEST_HOLDING && was_in_sight)
            table_refuse(table, REFUSED_HOLDERS);
        if (entry->unattended || depth == OBJECT_DEEPEST_HOLDING)
            return false;
        entry = table_entry(table, entry->holder);
    }
    if (!entry || entry->object.position.cell == 0)
        return false;
    if (sight->rule == LIVENESS_ENVELOPE)
        return is_within_envelope(sight, &entry->object.position);
    return is_in_visible_cell(sight, room, entry->object.position.cell);
}

/* The envelope keeps what the server forgets, such as a corpse in a far room of a dungeon, and no
 * delete comes for that. When its place is in sight again, the server creates whatever is there. */
static void note_if_leftover(const struct sight *sight, const struct interior *room,
                             struct entry *entry)
{
    if (entry->holder || !cell_is_interior(entry->object.position.cell))
        return;
    if (!is_in_visible_cell(sight, room, entry->object.position.cell))
        entry->passes_unseen = (uint8_t)MIN(entry->passes_unseen + 1, FORGETTING_PASSES);
    else if (entry->passes_unseen < FORGETTING_PASSES)
        entry->passes_unseen = 0;
    else if (entry->passes_back < CREATING_PASSES)
        entry->passes_back++;
    else
        entry->object.is_leftover = true;
}

static int compare_departures(const void *left, const void *right)
{
    const struct departure *a = left;
    const struct departure *b = right;
    if (a->deadline != b->deadline)
        return a->deadline < b->deadline ? -1 : 1;
    return COMPARE(a->id.generation, b->id.generation);
}

void liveness_update(struct object_table *table, const struct sight *sight, double now)
{
    const struct interior *room = find_interior(sight, sight->player.cell);
    size_t first = table->leaving.count;
    for (size_t i = 0; i < table->entries.count; i++) {
        struct entry *entry = table->entries.items[i];
        if (i + PREFETCHED_ENTRIES < table->entries.count)
            prefetch(table->entries.items[i + PREFETCHED_ENTRIES], sizeof *entry);
        if (is_in_sight(table, sight, room, entry))
            table_set_deadline(table, entry, NO_DEADLINE);
        else if (entry->deadline == NO_DEADLINE)
            table_set_deadline(table, entry, now + OBJECT_LINGER_SECONDS);
        else if (entry->deadline <= now)
            table_mark_leaving(table, entry, FATE_EXPIRED);
        note_if_leftover(sight, room, entry);
    }
    if (table->leaving.count == first)
        return;
    qsort(table->leaving.items + first, table->leaving.count - first, sizeof(struct departure),
          compare_departures);
    table_spread_leaving(table, first, now);
}

static void reprieve_if_seen(struct object_table *table, const struct sight *sight,
                             const struct interior *room, struct entry *entry)
{
    if (entry->deadline != NO_DEADLINE && is_in_sight(table, sight, room, entry))
        table_set_deadline(table, entry, NO_DEADLINE);
}

void liveness_note_parting(struct object_table *table, const struct sight *sight,
                           const struct object *leaver)
{
    const struct interior *room = find_interior(sight, sight->player.cell);
    uint32_t guid = leaver->id.guid;
    for (size_t i = 0; guid == table->player && i < table->entries.count; i++)
        reprieve_if_seen(table, sight, room, table->entries.items[i]);
    reprieve_if_seen(table, sight, room, table_entry(table, guid));
    for (struct entry *held = id_map_find(&table->held, guid); held; held = held->next_held)
        reprieve_if_seen(table, sight, room, held);
}
