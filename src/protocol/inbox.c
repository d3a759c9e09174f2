#include "protocol/inbox.h"

/* A waiting message has a whole fragment's room for each piece, then a byte for each that is set
 * once the piece is there. A spoiled one has no pieces, and only holds its place in the order. */
static struct sequence_entry *make_room(struct inbox *inbox, const struct fragment *fragment)
{
    uint16_t pieces = fragment->count <= INBOX_MOST_PIECES ? fragment->count : 0;
    size_t room = (size_t)pieces * FRAGMENT_DATA_BYTES;
    if (inbox->waiting.bytes + room > INBOX_MOST_BYTES)
        return NULL;
    struct sequence_entry *message =
        sequence_buffer_add(&inbox->waiting, fragment->message, room + pieces);
    message->pieces = message->missing = pieces;
    memset(message->bytes + room, 0, pieces);
    return message;
}

static void add_piece(struct sequence_entry *message, const struct fragment *fragment)
{
    bool last = fragment->index + 1 == fragment->count;
    if (message->pieces != fragment->count || (!last && fragment->size != FRAGMENT_DATA_BYTES)) {
        message->pieces = message->missing = 0;
        message->size = 0;
        return;
    }
    uint8_t *present = message->bytes + (size_t)message->pieces * FRAGMENT_DATA_BYTES;
    size_t offset = (size_t)fragment->index * FRAGMENT_DATA_BYTES;
    if (present[fragment->index])
        return;
    present[fragment->index] = true;
    message->missing--;
    memcpy(message->bytes + offset, fragment->data, fragment->size);
    if (last)
        message->size = offset + fragment->size;
}

static bool keep(struct inbox *inbox, const struct fragment *fragment)
{
    struct sequence_entry *message = sequence_buffer_find(&inbox->waiting, fragment->message);
    if (!message)
        message = make_room(inbox, fragment);
    if (message)
        add_piece(message, fragment);
    return message != NULL;
}

static void deliver_waiting(struct inbox *inbox)
{
    const struct sequence_entry *message;
    while ((message = sequence_buffer_find(&inbox->waiting, inbox->waiting.first)) &&
           !message->missing) {
        inbox->deliver(inbox->context, message->pieces ? message->bytes : NULL, message->size);
        sequence_buffer_advance(&inbox->waiting);
    }
}

bool inbox_add(struct inbox *inbox, const struct fragment *fragment)
{
    int32_t ahead = (int32_t)(fragment->message - inbox->waiting.first);
    if (ahead < 0)
        return true;
    if (ahead == 0 && fragment->count == 1) {
        inbox->deliver(inbox->context, fragment->data, fragment->size);
        sequence_buffer_advance(&inbox->waiting);
    } else if (ahead > INBOX_MOST_AHEAD || !keep(inbox, fragment)) {
        return false;
    }
    deliver_waiting(inbox);
    return true;
}

void inbox_release(struct inbox *inbox)
{
    sequence_buffer_release(&inbox->waiting);
}
