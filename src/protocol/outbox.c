#include "protocol/outbox.h"

enum {
    OVERTAKING_REACH = 24, /* messages looked at for one packet, once one has not fitted */
    KEPT_BYTES = 1024,
};

void outbox_add(struct outbox *outbox, uint16_t queue, const uint8_t *message, size_t size)
{
    ARRAY_PUSH(outbox->bytes.heap, &outbox->messages,
               (struct outgoing){(uint32_t)outbox->bytes.size, (uint32_t)size, .queue = queue});
    writer_bytes(&outbox->bytes, message, size);
}

static uint16_t last_piece(const struct outgoing *message)
{
    return (uint16_t)((message->size - 1) / FRAGMENT_DATA_BYTES);
}

static bool is_sent(const struct outgoing *message)
{
    return message->last_sent && message->next_piece == last_piece(message);
}

static bool pack_piece(const struct outbox *outbox, const struct outgoing *message, uint16_t piece,
                       uint32_t sequence, struct writer *fragments)
{
    size_t offset = (size_t)piece * FRAGMENT_DATA_BYTES;
    size_t size = MIN(message->size - offset, FRAGMENT_DATA_BYTES);
    if (FRAGMENT_HEADER_BYTES + size > fragments->capacity - fragments->size)
        return false;
    fragment_write(fragments,
                   &(struct fragment){sequence, (uint16_t)(last_piece(message) + 1), piece,
                                      message->queue, outbox->bytes.data + message->offset + offset,
                                      size});
    return true;
}

void outbox_pack(struct outbox *outbox, struct writer *fragments, uint32_t *sequence,
                 bool overtaking)
{
    size_t end = outbox->messages.count;
    for (size_t i = outbox->first; i < end; i++) {
        struct outgoing *message = &outbox->messages.items[i];
        uint32_t number = *sequence + (uint32_t)i;
        uint16_t last = last_piece(message);
        if (message->next_piece < last &&
            pack_piece(outbox, message, message->next_piece, number, fragments))
            message->next_piece++;
        if (!message->last_sent && (overtaking || message->next_piece == last))
            message->last_sent = pack_piece(outbox, message, last, number, fragments);

        if (!is_sent(message))
            end = MIN(end, overtaking ? i + OVERTAKING_REACH : i);
        else if (i == outbox->first)
            outbox->first++;
    }
    if (outbox->first < outbox->messages.count)
        return;
    *sequence += (uint32_t)outbox->messages.count;
    outbox->peak = MAX(outbox->peak, outbox->bytes.size);
    outbox->first = outbox->messages.count = outbox->bytes.size = 0;
}

void outbox_trim(struct outbox *outbox)
{
    if (outbox_is_empty(outbox) && outbox->bytes.capacity > MAX(4 * outbox->peak, KEPT_BYTES))
        outbox_release(outbox);
    outbox->peak = 0;
}

void outbox_release(struct outbox *outbox)
{
    writer_release(&outbox->bytes);
    ARRAY_RELEASE(&outbox->messages);
}
