#include "fleet/survey/loaded_set.h"

#include "game/position.h"

enum {
    SQUARE = 9
};

static size_t loaded_with(uint16_t landblock, bool is_dungeon, uint16_t square[SQUARE])
{
    size_t count = 0;
    for (int i = 0; i < SQUARE; i++)
        if (!is_dungeon || i == SQUARE / 2)
            count += landblock_neighbour(landblock, i % 3 - 1, i / 3 - 1, &square[count]);
    return count;
}

static struct loaded_landblock *find(const struct loaded_set *set, uint16_t landblock)
{
    for (size_t i = 0; i < set->entries.count; i++)
        if (set->entries.items[i].landblock == landblock)
            return &set->entries.items[i];
    return NULL;
}

void loaded_set_touch(struct loaded_set *set, uint16_t landblock, bool is_dungeon, double now)
{
    uint16_t square[SQUARE];
    for (size_t i = loaded_with(landblock, is_dungeon, square); i-- > 0;) {
        struct loaded_landblock *entry = find(set, square[i]);
        if (entry)
            entry->until = now + LOADED_SET_KEPT_SECONDS;
        else
            ARRAY_PUSH(NULL, &set->entries,
                       (struct loaded_landblock){square[i], now + LOADED_SET_KEPT_SECONDS});
    }
}

size_t loaded_set_size(struct loaded_set *set, double now)
{
    for (size_t i = set->entries.count; i-- > 0;)
        if (set->entries.items[i].until <= now)
            ARRAY_SWAP_REMOVE(&set->entries, i);
    return set->entries.count;
}

size_t loaded_set_missing(const struct loaded_set *set, uint16_t landblock, bool is_dungeon)
{
    size_t missing = 0;
    uint16_t square[SQUARE];
    for (size_t i = loaded_with(landblock, is_dungeon, square); i-- > 0;)
        missing += !find(set, square[i]);
    return missing;
}

bool loaded_set_holds(const struct loaded_set *set, uint16_t landblock, double now)
{
    const struct loaded_landblock *entry = find(set, landblock);
    return entry && entry->until > now;
}

void loaded_set_release(struct loaded_set *set)
{
    ARRAY_RELEASE(&set->entries);
}
