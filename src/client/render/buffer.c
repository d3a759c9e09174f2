#include "client/render/buffer_local.h"

#include <string.h>

enum {
    MAX_CAPACITY_BYTES = 1 << 30
};

static int64_t bytes_of(const struct shared_buffer *buffer, uint64_t count)
{
    return (int64_t)(count * buffer->item_size);
}

void shared_buffer_init(struct shared_buffer *buffer, struct ledger *ledger, enum counter counter,
                        size_t item_size, uint32_t first_capacity)
{
    *buffer = (struct shared_buffer){ledger, counter, item_size, first_capacity,
                                     .ranges = {.heap = &ledger->heap}};
}

void shared_buffer_release(struct shared_buffer *buffer)
{
    struct ledger *ledger = buffer->ledger;
    ledger_add(ledger, buffer->counter, -bytes_of(buffer, buffer->ranges.capacity));
    ledger_add(ledger, COUNTER_RENDER_GL_OBJECTS, buffer->name ? -1 : 0);
    glDeleteBuffers(1, &buffer->name);
    buffer->name = 0;
    range_allocator_release(&buffer->ranges);
}

/* Doubling leaves room enough that a route's fragments cannot make it creep up lap after lap. */
static bool grow(struct shared_buffer *buffer, uint32_t count)
{
    uint32_t high_water = range_allocator_high_water(&buffer->ranges);
    uint64_t capacity = MAX(buffer->ranges.capacity, buffer->first_capacity);
    while (capacity < (uint64_t)high_water + count)
        capacity *= 2;
    if (bytes_of(buffer, capacity) > MAX_CAPACITY_BYTES)
        return false;

    GLuint larger;
    glGenBuffers(1, &larger);
    glBindBuffer(GL_COPY_WRITE_BUFFER, larger);
    glBufferData(GL_COPY_WRITE_BUFFER, bytes_of(buffer, capacity), NULL, GL_STATIC_DRAW);
    if (glGetError() == GL_OUT_OF_MEMORY) {
        glDeleteBuffers(1, &larger);
        return false;
    }
    if (buffer->name) {
        glBindBuffer(GL_COPY_READ_BUFFER, buffer->name);
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0,
                            bytes_of(buffer, high_water));
        glDeleteBuffers(1, &buffer->name);
    } else {
        ledger_add(buffer->ledger, COUNTER_RENDER_GL_OBJECTS, 1);
    }
    buffer->name = larger;
    ledger_add(buffer->ledger, buffer->counter,
               bytes_of(buffer, capacity - buffer->ranges.capacity));
    range_allocator_extend(&buffer->ranges, (uint32_t)capacity);
    return true;
}

bool shared_buffer_store(struct shared_buffer *buffer, const void *items, uint32_t count,
                         struct range *range)
{
    if (!range_take(&buffer->ranges, count, range) &&
        !(count > 0 && grow(buffer, count) && range_take(&buffer->ranges, count, range)))
        return false;
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->name);

    /* Before any other kind of write, llvmpipe asks every context of the process whether it is
     * using the buffer. Ours has finished each frame, and no other has this buffer. */
    void *mapped = heap_require(
        glMapBufferRange(GL_COPY_WRITE_BUFFER, bytes_of(buffer, range->offset),
                         bytes_of(buffer, count), GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT));
    memcpy(mapped, items, count * buffer->item_size);
    glUnmapBuffer(GL_COPY_WRITE_BUFFER);
    return true;
}
