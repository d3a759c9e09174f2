/* Seals whatever a test wants said as numbered, keyed packets. Unlike a link it keeps nothing,
 * never waits and obeys no limit. */
#pragma once

#include "protocol/keys.h"
#include "protocol/message.h"
#include "protocol/packet.h"

struct speaker {
    struct key_stream keys;
    uint32_t next_packet, next_message;
    uint16_t id;
    void *context;
    void (*send)(void *context, const uint8_t *datagram, size_t size);
};

/* For the end that `sender` names. `context` and `send` are left as they are. */
void speaker_init(struct speaker *speaker, enum sender sender,
                  const struct connect_request *handshake);

void speaker_send_packet(struct speaker *speaker, struct packet packet);
void speaker_send_fragment(struct speaker *speaker, const struct fragment *fragment);

/* As the next message, in as many packets as it takes. */
void speaker_send_bytes(struct speaker *speaker, const void *bytes, size_t size);
void speaker_send(struct speaker *speaker, const struct message *message);
