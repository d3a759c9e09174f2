/*
 * Buffers kept by sequence number, from a first one upward: packets that may have to be sent again,
 * packets that came early, messages that wait for their turn. Small buffers are used again, so a
 * steady stream allocates nothing.
 */
#pragma once

#include "base/heap.h"

struct sequence_entry {
    struct sequence_entry *next_spare;
    size_t capacity, size;
    double time;
    uint16_t pieces, missing; /* of a message */
    uint8_t bytes[];
};

/* Start one as {.heap = heap, .first = number}. */
struct sequence_buffer {
    struct heap *heap;
    uint32_t first;
    size_t count, bytes;          /* of the entries in it */
    struct sequence_entry **ring; /* indexed by number, modulo a power of two */
    size_t ring_size;
    struct sequence_entry *spares;
    size_t spare_count, unneeded_spares;
    size_t reach; /* the farthest from `first` that was used since the last trim */
};

/* NULL if there is none. */
static inline struct sequence_entry *sequence_buffer_find(const struct sequence_buffer *buffer,
                                                          uint32_t number)
{
    return number - buffer->first < buffer->ring_size
               ? buffer->ring[number & (buffer->ring_size - 1)]
               : NULL;
}

/* An entry of that size, with bytes that mean nothing yet. Its place must be free, and the caller
 * bounds how far beyond `first` it lies. */
struct sequence_entry *sequence_buffer_add(struct sequence_buffer *buffer, uint32_t number,
                                           size_t size);

/* Moves `first` on by one, and lets go of any entry that had that number. */
void sequence_buffer_advance(struct sequence_buffer *buffer);

/* Frees what has not been needed since the last call. */
void sequence_buffer_trim(struct sequence_buffer *buffer);

void sequence_buffer_release(struct sequence_buffer *buffer);
