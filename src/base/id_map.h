/* A hash table from an integer id to a pointer. Its order depends only on what was done to it. */
#pragma once

#include "base/heap.h"

struct id_map_slot {
    uint64_t id;
    void *value; /* NULL in a free slot */
};

/* Start one as {.heap = heap}. */
struct id_map {
    struct heap *heap;
    struct id_map_slot *slots;
    size_t count, capacity;
};

static inline size_t id_map_home(const struct id_map *map, uint64_t id)
{
    return (size_t)((id * 0x9E3779B97F4A7C15U) >> 32) & (map->capacity - 1);
}

/* NULL if the id is absent. */
static inline void *id_map_find(const struct id_map *map, uint64_t id)
{
    if (map->count == 0)
        return NULL;
    size_t i = id_map_home(map, id);
    while (map->slots[i].value && map->slots[i].id != id)
        i = (i + 1) & (map->capacity - 1);
    return map->slots[i].value;
}

/* Makes room for so many in all. */
void id_map_reserve(struct id_map *map, size_t count);

/* Adds or replaces. The value must not be NULL. */
void id_map_put(struct id_map *map, uint64_t id, void *value);

/* Returns what was stored, or NULL. */
void *id_map_remove(struct id_map *map, uint64_t id);

/* Each value in turn, from a cursor of 0, then NULL. The map must not change meanwhile. */
void *id_map_next(const struct id_map *map, size_t *cursor);

/* Asks the cache for every value, ahead of a pass over them. */
void id_map_prefetch(const struct id_map *map, size_t value_bytes);

/* Frees the slots, not the values. The map can be used again. */
void id_map_release(struct id_map *map);
