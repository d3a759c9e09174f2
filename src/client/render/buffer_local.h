/* A GL buffer that is handed out in ranges, and doubles when it is full. */
#pragma once

#include "client/render/context_local.h"
#include "client/render/range_allocator.h"
#include "metrics/ledger.h"

struct shared_buffer {
    struct ledger *ledger;
    enum counter counter; /* of its capacity in bytes */
    size_t item_size;
    uint32_t first_capacity; /* in items, as the ranges are */
    GLuint name;             /* 0 until the first store; growth changes it */
    struct range_allocator ranges;
};

void shared_buffer_init(struct shared_buffer *buffer, struct ledger *ledger, enum counter counter,
                        size_t item_size, uint32_t first_capacity);

/* It can be used again. */
void shared_buffer_release(struct shared_buffer *buffer);

/* False if there are no items, or no room can be made. Give the range back with range_return. */
bool shared_buffer_store(struct shared_buffer *buffer, const void *items, uint32_t count,
                         struct range *range);
