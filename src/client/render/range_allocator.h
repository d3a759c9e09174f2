/* Hands out contiguous ranges of a space that can grow. It knows nothing of what they hold. */
#pragma once

#include "base/array.h"

struct range {
    uint32_t offset, size;
};

/* Start one as {.heap = heap}: it has no capacity until it is extended. */
struct range_allocator {
    struct heap *heap;
    uint32_t capacity, used;
    ARRAY(struct range) free; /* in order of offset; no two touch */
};

/* From the start of the smallest free range that fits, the lowest of equals. False if none does,
 * or if the size is 0. */
bool range_take(struct range_allocator *allocator, uint32_t size, struct range *range);

/* False, and nothing changes, if the range is empty, lies outside, or overlaps free space. */
bool range_return(struct range_allocator *allocator, struct range range);

/* Adds free space at the end, up to a larger capacity. */
void range_allocator_extend(struct range_allocator *allocator, uint32_t capacity);

/* The end of the last range in use. */
uint32_t range_allocator_high_water(const struct range_allocator *allocator);

/* Forgets every range and the capacity. It can be used again. */
void range_allocator_release(struct range_allocator *allocator);
