/* The last ids of a stream in which they mostly rise, so that one sent again is known. */
#pragma once

#include "base/array.h"

enum {
    RECENT_IDS = 8192 /* twice as many packets as a client lets pass a gap */
};

/* All zero is empty. Release `ring` as any array. */
struct recent_ids {
    ARRAY(uint64_t) ring;
    size_t oldest; /* once it is full */
    uint64_t highest;
};

static inline bool recent_ids_has(const struct recent_ids *recent, uint64_t id)
{
    for (size_t i = 0; id <= recent->highest && i < recent->ring.count; i++)
        if (recent->ring.items[i] == id)
            return true;
    return false;
}

static inline void recent_ids_add(struct recent_ids *recent, uint64_t id, struct heap *heap)
{
    recent->highest = MAX(recent->highest, id);
    if (recent->ring.count < RECENT_IDS)
        ARRAY_PUSH(heap, &recent->ring, id);
    else
        recent->ring.items[recent->oldest++ % RECENT_IDS] = id;
}
