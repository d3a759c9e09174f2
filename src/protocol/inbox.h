/*
 * Puts fragments together, and hands on whole messages in the order of their sequence numbers. A
 * server lets small messages overtake large ones, and may send a message's last piece first.
 */
#pragma once

#include "protocol/packet.h"
#include "protocol/sequence_buffer.h"

enum {
    INBOX_MOST_PIECES = 1024,   /* of one message: 448 kB */
    INBOX_MOST_AHEAD = 16384,   /* messages beyond the one awaited */
    INBOX_MOST_BYTES = 4 << 20, /* waiting in all */
};

/* `bytes` is NULL in the place of a message that has too many pieces, or pieces that do not fit
 * together. */
typedef void message_receiver(void *context, const uint8_t *bytes, size_t size);

/* Start one as {.waiting = {.heap = heap, .first = the first message's sequence}, ...}. */
struct inbox {
    struct sequence_buffer waiting;
    message_receiver *deliver;
    void *context;
};

/* Ignores a piece that it has had before. False if the fragment is too far ahead, or too much
 * is waiting, after which the stream cannot go on. */
bool inbox_add(struct inbox *inbox, const struct fragment *fragment);

void inbox_release(struct inbox *inbox);
