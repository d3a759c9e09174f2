#include "protocol/shelf.h"

enum {
    SPARE_BYTES = 512, /* holds any packet that we write, and any message of one fragment */
    SMALLEST_RING = 16,
};

static void resize_ring(struct shelf *shelf, size_t reach)
{
    size_t size = SMALLEST_RING;
    while (size < reach)
        size *= 2;
    struct parcel **ring = heap_allocate(shelf->heap, size, sizeof(struct parcel *));
    for (uint32_t i = 0; i < MIN(size, shelf->ring_size); i++)
        ring[(shelf->first + i) & (size - 1)] = shelf_find(shelf, shelf->first + i);
    heap_free(shelf->ring);
    shelf->ring = ring;
    shelf->ring_size = size;
}

static struct parcel *take_spare(struct shelf *shelf)
{
    struct parcel *parcel = shelf->spares;
    shelf->spares = parcel->next_spare;
    shelf->spare_count--;
    shelf->unneeded_spares = MIN(shelf->unneeded_spares, shelf->spare_count);
    return parcel;
}

struct parcel *shelf_add(struct shelf *shelf, uint32_t number, size_t size)
{
    size_t reach = (size_t)(number - shelf->first) + 1;
    shelf->reach = MAX(shelf->reach, reach);
    if (reach > shelf->ring_size)
        resize_ring(shelf, reach);

    size_t capacity = MAX(size, SPARE_BYTES);
    struct parcel *parcel = capacity == SPARE_BYTES && shelf->spares
                                ? take_spare(shelf)
                                : heap_allocate(shelf->heap, 1, sizeof *parcel + capacity);
    parcel->capacity = capacity;
    parcel->size = size;
    shelf->ring[number & (shelf->ring_size - 1)] = parcel;
    shelf->count++;
    shelf->bytes += capacity;
    return parcel;
}

void shelf_advance(struct shelf *shelf)
{
    struct parcel *parcel = shelf_find(shelf, shelf->first);
    if (parcel) {
        shelf->ring[shelf->first & (shelf->ring_size - 1)] = NULL;
        shelf->count--;
        shelf->bytes -= parcel->capacity;
        if (parcel->capacity == SPARE_BYTES) {
            parcel->next_spare = shelf->spares;
            shelf->spares = parcel;
            shelf->spare_count++;
        } else {
            heap_free(parcel);
        }
    }
    shelf->first++;
}

void shelf_trim(struct shelf *shelf)
{
    for (size_t left = shelf->unneeded_spares; left > 0; left--)
        heap_free(take_spare(shelf));
    shelf->unneeded_spares = shelf->spare_count;

    if (shelf->ring_size > SMALLEST_RING && shelf->ring_size >= 4 * shelf->reach) {
        size_t reach = shelf->ring_size;
        while (reach > shelf->reach && !shelf_find(shelf, shelf->first + (uint32_t)reach - 1))
            reach--;
        resize_ring(shelf, reach);
    }
    shelf->reach = 0;
}

void shelf_release(struct shelf *shelf)
{
    for (size_t i = 0; i < shelf->ring_size; i++)
        heap_free(shelf->ring[i]);
    while (shelf->spares)
        heap_free(take_spare(shelf));
    heap_free(shelf->ring);
    *shelf = (struct shelf){.heap = shelf->heap, .first = shelf->first};
}
