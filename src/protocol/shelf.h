/*
 * Buffers kept by sequence number, from a first one upward: packets that may have to be sent again,
 * packets that came early, messages that wait for their turn. Small buffers are used again, so a
 * steady stream allocates nothing.
 */
#pragma once

#include "base/heap.h"

struct parcel {
    struct parcel *next_spare;
    size_t capacity, size;
    double time;
    uint16_t pieces, missing; /* of a message */
    uint8_t bytes[];
};

/* Start one as {.heap = heap, .first = number}. */
struct shelf {
    struct heap *heap;
    uint32_t first;
    size_t count, bytes;  /* of the parcels on it */
    struct parcel **ring; /* indexed by number, modulo a power of two */
    size_t ring_size;
    struct parcel *spares;
    size_t spare_count, unneeded_spares;
    size_t reach; /* the farthest from `first` that was used since the last trim */
};

/* NULL if there is none. */
static inline struct parcel *shelf_find(const struct shelf *shelf, uint32_t number)
{
    return number - shelf->first < shelf->ring_size ? shelf->ring[number & (shelf->ring_size - 1)]
                                                    : NULL;
}

/* A parcel of that size, with bytes that mean nothing yet. Its place must be free, and the caller
 * bounds how far beyond `first` it lies. */
struct parcel *shelf_add(struct shelf *shelf, uint32_t number, size_t size);

/* Moves `first` on by one, and lets go of any parcel that had that number. */
void shelf_advance(struct shelf *shelf);

/* Frees what has not been needed since the last call. */
void shelf_trim(struct shelf *shelf);

void shelf_release(struct shelf *shelf);
