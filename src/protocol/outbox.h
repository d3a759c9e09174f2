/* Messages that wait to be sent, and the cutting of them into packets' worth of fragments. */
#pragma once

#include "base/array.h"
#include "protocol/packet.h"

struct outgoing {
    uint32_t offset, size;
    uint16_t queue;
    uint16_t next_piece; /* of those before the last */
    bool last_sent;
};

/* Start one as {.bytes = writer_growing(heap)}. */
struct outbox {
    struct writer bytes;
    ARRAY(struct outgoing) messages;
    size_t first; /* that is not wholly sent */
    size_t peak;  /* of the bytes, since the last trim */
};

static inline bool outbox_is_empty(const struct outbox *outbox)
{
    return outbox->messages.count == 0;
}

void outbox_add(struct outbox *outbox, uint16_t queue, const uint8_t *message, size_t size);

/*
 * Writes as many fragments as fit. *sequence numbers the oldest message that the outbox has held
 * since it was last empty, and moves on when it is empty again. With `overtaking`, whatever fits
 * goes ahead of what does not, as in ACE.
 */
void outbox_pack(struct outbox *outbox, struct writer *fragments, uint32_t *sequence,
                 bool overtaking);

/* Frees the room that a burst has left behind. */
void outbox_trim(struct outbox *outbox);

void outbox_release(struct outbox *outbox);
