#include "protocol/sequence_buffer.h"

enum {
    SPARE_BYTES = 512, /* holds any packet that we write, and any message of one fragment */
    SMALLEST_RING = 16,
};

static void resize_ring(struct sequence_buffer *buffer, size_t reach)
{
    size_t size = SMALLEST_RING;
    while (size < reach)
        size *= 2;
    struct sequence_entry **ring =
        heap_allocate(buffer->heap, size, sizeof(struct sequence_entry *));
    for (uint32_t i = 0; i < MIN(size, buffer->ring_size); i++)
        ring[(buffer->first + i) & (size - 1)] = sequence_buffer_find(buffer, buffer->first + i);
    heap_free(buffer->ring);
    buffer->ring = ring;
    buffer->ring_size = size;
}

static struct sequence_entry *take_spare(struct sequence_buffer *buffer)
{
    struct sequence_entry *entry = buffer->spares;
    buffer->spares = entry->next_spare;
    buffer->spare_count--;
    buffer->unneeded_spares = MIN(buffer->unneeded_spares, buffer->spare_count);
    return entry;
}

struct sequence_entry *sequence_buffer_add(struct sequence_buffer *buffer, uint32_t number,
                                           size_t size)
{
    size_t reach = (size_t)(number - buffer->first) + 1;
    buffer->reach = MAX(buffer->reach, reach);
    if (reach > buffer->ring_size)
        resize_ring(buffer, reach);

    size_t capacity = MAX(size, SPARE_BYTES);
    struct sequence_entry *entry = capacity == SPARE_BYTES && buffer->spares
                                       ? take_spare(buffer)
                                       : heap_allocate(buffer->heap, 1, sizeof *entry + capacity);
    entry->capacity = capacity;
    entry->size = size;
    buffer->ring[number & (buffer->ring_size - 1)] = entry;
    buffer->count++;
    buffer->bytes += capacity;
    return entry;
}

void sequence_buffer_advance(struct sequence_buffer *buffer)
{
    struct sequence_entry *entry = sequence_buffer_find(buffer, buffer->first);
    if (entry) {
        buffer->ring[buffer->first & (buffer->ring_size - 1)] = NULL;
        buffer->count--;
        buffer->bytes -= entry->capacity;
        if (entry->capacity == SPARE_BYTES) {
            entry->next_spare = buffer->spares;
            buffer->spares = entry;
            buffer->spare_count++;
        } else {
            heap_free(entry);
        }
    }
    buffer->first++;
}

void sequence_buffer_trim(struct sequence_buffer *buffer)
{
    for (size_t left = buffer->unneeded_spares; left > 0; left--)
        heap_free(take_spare(buffer));
    buffer->unneeded_spares = buffer->spare_count;

    if (buffer->ring_size > SMALLEST_RING && buffer->ring_size >= 4 * buffer->reach) {
        size_t reach = buffer->ring_size;
        while (reach > buffer->reach &&
               !sequence_buffer_find(buffer, buffer->first + (uint32_t)reach - 1))
            reach--;
        resize_ring(buffer, reach);
    }
    buffer->reach = 0;
}

void sequence_buffer_release(struct sequence_buffer *buffer)
{
    for (size_t i = 0; i < buffer->ring_size; i++)
        heap_free(buffer->ring[i]);
    while (buffer->spares)
        heap_free(take_spare(buffer));
    heap_free(buffer->ring);
    *buffer = (struct sequence_buffer){.heap = buffer->heap, .first = buffer->first};
}
