/* One GL buffer that many meshes share: their vertices, or their indices. Ranges count items. */
#pragma once

#include "client/render/context_local.h"
#include "client/render/range_allocator.h"
#include "metrics/ledger.h"

struct shared_buffer {
    struct ledger *ledger;
    size_t item_size;
    GLuint name; /* 0 until something is stored; growth changes it */
    struct range_allocator ranges;
};

void shared_buffer_init(struct shared_buffer *buffer, struct ledger *ledger, size_t item_size);

/* Drops the GL buffer and every range. It can be used again. */
void shared_buffer_release(struct shared_buffer *buffer);

/* Grows if nothing fits. False if it cannot. */
bool shared_buffer_store(struct shared_buffer *buffer, const void *items, uint32_t count,
                         struct range *range);

/* A range that is not in use is rejected, and changes nothing. */
void shared_buffer_return(struct shared_buffer *buffer, struct range range);
