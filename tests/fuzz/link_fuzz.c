/*
 * Datagrams through the packet parser into either end of a link.
 *
 *   input   u8 end | pieces of: u8 centiseconds that pass first | datagram
 *
 * No mutation would find a checksum, so each packet is given the key that its sender would use.
 */
#include "fuzz/fuzz.h"

#include "protocol/keys.h"
#include "protocol/link.h"

enum {
    KEY_SEED = 7,
    MOST_LINK_BYTES = 8 << 20,
};

struct peer {
    struct link *link;
    struct ledger ledger;
    struct writer *recording; /* of what it sends, as an input */
    size_t messages;
};

static void send_datagram(void *context, const uint8_t *datagram, size_t size)
{
    struct peer *peer = context;
    struct packet packet;
    assert_true(packet_parse(&packet, datagram, size));
    if (!peer->recording)
        return;
    uint8_t step[1 + MAX_DATAGRAM_BYTES] = {30};
    memcpy(step + 1, datagram, size);
    piece_write(peer->recording, step, 1 + size);
}

/* Each message is sent back, so that acks and NAKs have something to be about. */
static void echo_message(void *context, const uint8_t *bytes, size_t size)
{
    struct peer *peer = context;
    peer->messages++;
    if (size > 0)
        link_send(peer->link, bytes[size - 1] % (QUEUE_OBJECTS + 1), bytes, size);
}

static void peer_init(struct peer *peer, enum sender end, struct writer *recording)
{
    *peer = (struct peer){.recording = recording};
    struct link_options options = {
        .end = end,
        .handshake = {.server_seed = KEY_SEED, .client_seed = KEY_SEED},
        .ledger = &peer->ledger,
        .context = peer,
        .send = send_datagram,
        .deliver = echo_message,
    };
    peer->link = link_create(&options, 0);
    link_establish(peer->link, 0);
}

static void add_seed(struct seeds *seeds, enum sender sender, size_t largest)
{
    static const uint8_t message[2000];
    static const uint8_t numbers[] = {2, 0, 0, 0, 9, 0, 0, 0};
    struct writer input = writer_growing(NULL);
    writer_u8(&input, !sender);
    struct peer peer;
    peer_init(&peer, sender, &input);
    for (size_t size = 4, second = 0; size <= largest; size *= 7, second++) {
        link_send(peer.link, QUEUE_OBJECTS, message, size);
        link_send(peer.link, QUEUE_OBJECTS, message, 8);
        link_flush(peer.link, (double)second);
        link_flush(peer.link, (double)second + 0.5);
    }
    struct reader listed = reader_of(numbers, sizeof numbers);
    const struct packet others[] = {
        {2, PACKET_NAK, .wanted = listed},
        {2, PACKET_ACK, .ack = 2},
        {40, PACKET_KEYED | PACKET_ECHO_RESPONSE, .echo_time = 1},
        {41, PACKET_REJECT, .rejected = listed},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        uint8_t datagram[MAX_DATAGRAM_BYTES];
        send_datagram(&peer, datagram, packet_write(&others[i], datagram));
    }
    link_destroy(peer.link);
    seeds_add(seeds, input.data, input.size);
    writer_release(&input);
}

FUZZ_SEEDS(link)
{
    for (enum sender sender = FROM_CLIENT; sender <= FROM_SERVER; sender++) {
        add_seed(seeds, sender, 30);
        add_seed(seeds, sender, 2000);
    }
}

FUZZ_TARGET(link)
{
    struct reader input = reader_of(data, size);
    struct peer peer;
    peer_init(&peer, reader_u8(&input) % 2, NULL);
    struct key_stream keys;
    key_stream_init(&keys, KEY_SEED);
    double now = 0;
    for (struct piece piece = {0}; piece_next(&input, &piece);) {
        if (piece.size == 0)
            continue;
        now += piece.bytes[0] == UINT8_MAX ? LINK_STALL_SECONDS / 2 : piece.bytes[0] / 100.0;
        struct packet packet;
        if (packet_parse(&packet, piece.bytes + 1, piece.size - 1)) {
            packet.key = packet.flags & PACKET_KEYED ? key_stream_next(&keys) : 0;
            link_receive(peer.link, &packet, piece.bytes + 1, piece.size - 1, now);
        }
        assert_true(link_flush(peer.link, now) > now);
        assert_in_range(peer.ledger.heap.bytes, 0, MOST_LINK_BYTES);
    }
    link_destroy(peer.link);
    assert_int_equal(peer.ledger.heap.bytes, 0);
    return peer.messages > 0;
}
