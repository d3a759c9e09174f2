/* Many allocations with one lifetime, such as a decoded record or a parsed file. */
#pragma once

#include "base/heap.h"

/* Start one as {.heap = heap}. */
struct arena {
    struct heap *heap;
    struct arena_chunk *newest;
    size_t bytes; /* taken from the heap */
};

/* Zeroed, aligned for any type, and never NULL (see heap.h). */
void *arena_allocate(struct arena *arena, size_t count, size_t size)
    __attribute__((returns_nonnull, warn_unused_result));
void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));
char *arena_copy_text(struct arena *arena, const char *text) __attribute__((returns_nonnull));

/* Frees it all. The arena can be used again. */
void arena_release(struct arena *arena);

#define ARENA_NEW(arena, type, count) ((type *)arena_allocate(arena, count, sizeof(type)))
