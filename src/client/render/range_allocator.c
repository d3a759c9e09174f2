#include "client/render/range_allocator.h"

#include <string.h>

static uint32_t range_end(struct range range)
{
    return range.offset + range.size;
}

static void remove_free(struct range_allocator *allocator, size_t index)
{
    struct range *gap = &allocator->free.items[index];
    memmove(gap, gap + 1, (--allocator->free.count - index) * sizeof *gap);
}

static void insert_free(struct range_allocator *allocator, size_t index, struct range range)
{
    ARRAY_RESERVE(allocator->heap, &allocator->free, allocator->free.count + 1);
    struct range *gap = &allocator->free.items[index];
    memmove(gap + 1, gap, (allocator->free.count++ - index) * sizeof *gap);
    *gap = range;
}

bool range_take(struct range_allocator *allocator, uint32_t size, struct range *range)
{
    struct range *best = NULL;
    for (size_t i = 0; i < allocator->free.count; i++) {
        struct range *candidate = &allocator->free.items[i];
        if (candidate->size >= size && (!best || candidate->size < best->size))
            best = candidate;
    }
    if (!best || size == 0)
        return false;
    *range = (struct range){best->offset, size};
    *best = (struct range){best->offset + size, best->size - size};
    if (best->size == 0)
        remove_free(allocator, (size_t)(best - allocator->free.items));
    allocator->used += size;
    return true;
}

bool range_return(struct range_allocator *allocator, struct range range)
{
    if (range.size == 0 || (uint64_t)range.offset + range.size > allocator->capacity)
        return false;
    struct range *free = allocator->free.items;
    size_t next = 0;
    while (next < allocator->free.count && free[next].offset < range.offset)
        next++;
    bool has_previous = next > 0, has_next = next < allocator->free.count;
    if ((has_previous && range_end(free[next - 1]) > range.offset) ||
        (has_next && range_end(range) > free[next].offset))
        return false;

    allocator->used -= range.size;
    if (has_next && range_end(range) == free[next].offset) {
        range.size += free[next].size;
        remove_free(allocator, next);
    }
    if (has_previous && range_end(free[next - 1]) == range.offset)
        free[next - 1].size += range.size;
    else
        insert_free(allocator, next, range);
    return true;
}

void range_allocator_extend(struct range_allocator *allocator, uint32_t capacity)
{
    struct range added = {allocator->capacity, capacity - allocator->capacity};
    allocator->capacity = capacity;
    allocator->used += added.size;
    range_return(allocator, added);
}

uint32_t range_allocator_high_water(const struct range_allocator *allocator)
{
    if (allocator->free.count == 0)
        return allocator->capacity;
    struct range last = allocator->free.items[allocator->free.count - 1];
    return range_end(last) == allocator->capacity ? last.offset : allocator->capacity;
}

void range_allocator_release(struct range_allocator *allocator)
{
    ARRAY_RELEASE(&allocator->free);
    allocator->capacity = allocator->used = 0;
}
