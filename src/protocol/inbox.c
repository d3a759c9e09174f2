#include "protocol/inbox.h"

/* A waiting message has a whole fragment's room for each piece, then a byte for each that is set
 * once the piece is there. */
static struct parcel *make_room(struct inbox *inbox, const struct fragment *fragment)
{
    size_t room = (size_t)fragment->count * FRAGMENT_DATA_BYTES;
    if (fragment->count > INBOX_MOST_PIECES || inbox->waiting.bytes + room > INBOX_MOST_BYTES)
        return NULL;
    struct parcel *message = shelf_add(&inbox->waiting, fragment->message, room + fragment->count);
    message->pieces = message->missing = fragment->count;
    memset(message->bytes + room, 0, fragment->count);
    return message;
}

static bool keep(struct inbox *inbox, const struct fragment *fragment)
{
    struct parcel *message = shelf_find(&inbox->waiting, fragment->message);
    if (!message)
        message = make_room(inbox, fragment);
    bool last = fragment->index + 1 == fragment->count;
    if (!message || message->pieces != fragment->count ||
        (!last && fragment->size != FRAGMENT_DATA_BYTES))
        return false;

    uint8_t *present = message->bytes + (size_t)message->pieces * FRAGMENT_DATA_BYTES;
    size_t offset = (size_t)fragment->index * FRAGMENT_DATA_BYTES;
    if (present[fragment->index])
        return true;
    present[fragment->index] = true;
    message->missing--;
    memcpy(message->bytes + offset, fragment->data, fragment->size);
    if (last)
        message->size = offset + fragment->size;
    return true;
}

static void deliver_waiting(struct inbox *inbox)
{
    const struct parcel *message;
    while ((message = shelf_find(&inbox->waiting, inbox->waiting.first)) && !message->missing) {
        inbox->deliver(inbox->context, message->bytes, message->size);
        shelf_advance(&inbox->waiting);
    }
}

bool inbox_add(struct inbox *inbox, const struct fragment *fragment)
{
    int32_t ahead = (int32_t)(fragment->message - inbox->waiting.first);
    if (ahead < 0)
        return true;
    if (ahead == 0 && fragment->count == 1) {
        inbox->deliver(inbox->context, fragment->data, fragment->size);
        shelf_advance(&inbox->waiting);
    } else if (ahead > INBOX_MOST_AHEAD || !keep(inbox, fragment)) {
        return false;
    }
    deliver_waiting(inbox);
    return true;
}

void inbox_release(struct inbox *inbox)
{
    shelf_release(&inbox->waiting);
}
