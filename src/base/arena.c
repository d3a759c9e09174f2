#include "base/arena.h"

#include <stdalign.h>
#include <string.h>

enum {
    SMALLEST_CHUNK_BYTES = 512,
    LARGEST_SHARED_CHUNK_BYTES = 64 * 1024,
};

struct arena_chunk {
    struct arena_chunk *older;
    size_t used, capacity;
    alignas(max_align_t) char bytes[];
};

void *arena_allocate(struct arena *arena, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        bytes = PTRDIFF_MAX; /* which the heap refuses */
    bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);

    struct arena_chunk *chunk = arena->newest;
    if (!chunk || chunk->capacity - chunk->used < bytes) {
        size_t usual = CLAMP(arena->bytes, SMALLEST_CHUNK_BYTES, LARGEST_SHARED_CHUNK_BYTES);
        size_t capacity = MAX(bytes, usual);
        chunk = heap_allocate(arena->heap, 1, sizeof *chunk + capacity);
        chunk->older = arena->newest;
        chunk->capacity = capacity;
        arena->newest = chunk;
        arena->bytes += capacity;
    }
    chunk->used += bytes;
    return chunk->bytes + chunk->used - bytes;
}

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_allocate(arena, count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *arena_copy_text(struct arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text) + 1, 1);
}

void arena_release(struct arena *arena)
{
    while (arena->newest) {
        struct arena_chunk *older = arena->newest->older;
        heap_free(arena->newest);
        arena->newest = older;
    }
    arena->bytes = 0;
}
