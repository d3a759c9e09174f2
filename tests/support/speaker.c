#include "support/speaker.h"

void speaker_init(struct speaker *speaker, enum sender sender,
                  const struct connect_request *handshake)
{
    bool client = sender == FROM_CLIENT;
    key_stream_init(&speaker->keys, client ? handshake->client_seed : handshake->server_seed);
    speaker->next_packet = 2;
    speaker->next_message = client ? 1 : 0;
    speaker->id = client ? (uint16_t)handshake->client_id : SERVER_PACKET_ID;
}

void speaker_send_packet(struct speaker *speaker, struct packet packet)
{
    packet.sequence = speaker->next_packet++;
    packet.flags |= PACKET_KEYED;
    packet.id = speaker->id;
    packet.key = key_stream_next(&speaker->keys);
    uint8_t datagram[MAX_DATAGRAM_BYTES];
    speaker->send(speaker->context, datagram, packet_write(&packet, datagram));
}

void speaker_send_fragment(struct speaker *speaker, const struct fragment *fragment)
{
    uint8_t bytes[PACKET_BODY_BYTES];
    struct writer writer = writer_into(bytes, sizeof bytes);
    fragment_write(&writer, fragment);
    speaker_send_packet(speaker, (struct packet){.flags = PACKET_FRAGMENTS,
                                                 .fragments = reader_of(bytes, writer.size)});
}

void speaker_send_bytes(struct speaker *speaker, const void *bytes, size_t size)
{
    struct fragment fragment = {
        .message = speaker->next_message++,
        .count = (uint16_t)MAX((size + FRAGMENT_DATA_BYTES - 1) / FRAGMENT_DATA_BYTES, 1),
    };
    for (; fragment.index < fragment.count; fragment.index++) {
        size_t offset = (size_t)fragment.index * FRAGMENT_DATA_BYTES;
        fragment.data = (const uint8_t *)bytes + offset;
        fragment.size = MIN(size - offset, FRAGMENT_DATA_BYTES);
        speaker_send_fragment(speaker, &fragment);
    }
}

void speaker_send(struct speaker *speaker, const struct message *message)
{
    struct writer bytes = writer_growing(NULL);
    message_encode(message, &bytes);
    speaker_send_bytes(speaker, bytes.data, bytes.size);
    writer_release(&bytes);
}
