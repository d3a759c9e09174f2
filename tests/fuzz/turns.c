#include "fuzz/turns.h"

#include "support/specimens.h"

#define LONG_PAUSE_SECONDS 7.0
/* After this no pause counts. It is enough for an object to expire. */
#define CONVERSATION_SECONDS 36.0

void turn_write(struct writer *input, uint8_t pause, uint8_t deed, const struct message *message)
{
    struct writer encoded = writer_growing(NULL);
    message_encode(message, &encoded);
    writer_u16(input, (uint16_t)(2 + encoded.size));
    writer_u8(input, pause);
    writer_u8(input, deed);
    writer_bytes(input, encoded.data, encoded.size);
    writer_release(&encoded);
}

/* A client's text is cut down to ASCII on its way out, so only a server's comes back the same. */
static bool decodes(enum sender sender, const uint8_t *bytes, size_t size)
{
    struct message message;
    struct message_storage storage;
    message_storage_init(&storage, NULL);
    bool sound = message_decode(&message, sender, bytes, size, &storage);
    if (sound && sender == FROM_SERVER && message.type != MESSAGE_UNKNOWN)
        assert_message_survives(&message);
    message_storage_release(&storage);
    return sound;
}

bool turn_next(struct turns *turns, struct turn *turn)
{
    do {
        if (!piece_next(&turns->input, &turns->piece))
            return false;
    } while (turns->piece.size < 2);
    const uint8_t *bytes = turns->piece.bytes;
    double seconds = bytes[0] == PAUSE_LONG ? LONG_PAUSE_SECONDS : bytes[0] / 100.0;
    *turn = (struct turn){turns->elapsed < CONVERSATION_SECONDS ? seconds : 0, bytes[1], bytes + 2,
                          turns->piece.size - 2};
    turns->elapsed += seconds;
    turns->malformed += !decodes(turns->sender, turn->message, turn->size);
    return true;
}
