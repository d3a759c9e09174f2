/* A typed array that grows. All zero is empty; growing moves the items. */
#pragma once

#include "base/heap.h"

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

static inline void *array_reserve(struct heap *heap, void *items, size_t *capacity, size_t wanted,
                                  size_t size)
{
    if (items && wanted <= *capacity)
        return items;
    *capacity = MAX(MAX(wanted, *capacity + *capacity / 2), 4);
    return heap_resize(heap, items, *capacity, size);
}

#define ARRAY_RESERVE(heap, array, wanted)                                                         \
    ((array)->items = array_reserve(heap, (array)->items, &(array)->capacity, wanted,              \
                                    sizeof(__typeof__(*(array)->items))))

/* The item is the last argument, so that it can be a compound literal. */
#define ARRAY_PUSH(heap, array, ...)                                                               \
    do {                                                                                           \
        ARRAY_RESERVE(heap, array, (array)->count + 1);                                            \
        (array)->items[(array)->count] = __VA_ARGS__;                                              \
        (array)->count++;                                                                          \
    } while (0)

/* Fills the gap with the last item. */
#define ARRAY_SWAP_REMOVE(array, index) ((array)->items[index] = (array)->items[--(array)->count])

#define ARRAY_RELEASE(array)                                                                       \
    (heap_free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)
