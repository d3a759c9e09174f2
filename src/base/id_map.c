#include "base/id_map.h"

#include "base/prefetch.h"

enum {
    FIRST_CAPACITY = 16
};

static struct id_map_slot *slot_for(const struct id_map *map, uint64_t id)
{
    size_t i = id_map_home(map, id);
    while (map->slots[i].value && map->slots[i].id != id)
        i = (i + 1) & (map->capacity - 1);
    return &map->slots[i];
}

void id_map_reserve(struct id_map *map, size_t count)
{
    struct id_map old = *map;
    while (4 * count > 3 * map->capacity)
        map->capacity = MAX(2 * map->capacity, FIRST_CAPACITY);
    if (map->capacity == old.capacity)
        return;
    map->slots = heap_allocate(map->heap, map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value)
            *slot_for(map, old.slots[i].id) = old.slots[i];
    heap_free(old.slots);
}

void id_map_put(struct id_map *map, uint64_t id, void *value)
{
    id_map_reserve(map, map->count + 1);
    struct id_map_slot *slot = slot_for(map, id);
    map->count += !slot->value;
    *slot = (struct id_map_slot){id, value};
}

void *id_map_remove(struct id_map *map, uint64_t id)
{
    void *value = id_map_find(map, id);
    if (!value)
        return NULL;

    /* Later slots of the run move back into the hole, so no tombstones build up under churn. */
    size_t mask = map->capacity - 1;
    size_t hole = (size_t)(slot_for(map, id) - map->slots);
    for (size_t i = (hole + 1) & mask; map->slots[i].value; i = (i + 1) & mask) {
        if (((i - id_map_home(map, map->slots[i].id)) & mask) >= ((i - hole) & mask)) {
            map->slots[hole] = map->slots[i];
            hole = i;
        }
    }
    map->slots[hole].value = NULL;
    map->count--;
    return value;
}

void *id_map_next(const struct id_map *map, size_t *cursor)
{
    while (*cursor < map->capacity) {
        void *value = map->slots[(*cursor)++].value;
        if (value)
            return value;
    }
    return NULL;
}

void id_map_prefetch(const struct id_map *map, size_t value_bytes)
{
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].value)
            prefetch(map->slots[i].value, value_bytes);
}

void id_map_release(struct id_map *map)
{
    heap_free(map->slots);
    *map = (struct id_map){.heap = map->heap};
}
