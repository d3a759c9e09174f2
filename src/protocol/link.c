#include "protocol/link_local.h"

#define TRIM_SECONDS 10.0

static void count(struct link *link, enum counter counter, size_t change)
{
    ledger_add(link->options.ledger, counter, (int64_t)change);
}

static void deliver(void *context, const uint8_t *bytes, size_t size)
{
    struct link *link = context;
    count(link, COUNTER_NET_MESSAGES_RECEIVED, bytes != NULL);
    link->options.deliver(link->options.context, bytes, size);
}

struct link *link_create(const struct link_options *options, double now)
{
    struct heap *heap = &options->ledger->heap;
    const struct connect_request *handshake = &options->handshake;
    bool client = options->end == FROM_CLIENT;
    const struct link_end *end = client ? &link_client_end : &link_server_end;
    struct link *link = HEAP_NEW(heap, struct link);
    *link = (struct link){
        .end = end,
        .options = *options,
        .started = now,
        .ack_due = now + ACK_SECONDS,
        .clock_due = INFINITY,
        .trim_due = now + TRIM_SECONDS,
        .early = {.heap = heap, .first = FIRST_SEQUENCE},
        .inbox = {{.heap = heap, .first = end->first_message_in}, deliver, link},
        .sent = {.heap = heap, .first = FIRST_SEQUENCE},
        .next_sequence = FIRST_SEQUENCE,
        .next_message = end->first_message_out,
    };
    if (client) {
        link->client.gap_opened = link->client.unacked_since = link->nak_due = INFINITY;
        link->client.seen = (struct link_observations){now, {NAN, NAN}};
    }
    for (size_t i = 0; i < OUTBOX_COUNT; i++)
        link->outboxes[i].bytes = writer_growing(heap);
    key_stream_init(&link->keys_out, client ? handshake->client_seed : handshake->server_seed);
    key_window_init(&link->keys_in, client ? handshake->server_seed : handshake->client_seed,
                    end->key_window, heap);
    return link;
}

void link_destroy(struct link *link)
{
    if (!link)
        return;
    for (size_t i = 0; i < OUTBOX_COUNT; i++)
        outbox_release(&link->outboxes[i]);
    key_window_release(&link->keys_in);
    inbox_release(&link->inbox);
    sequence_buffer_release(&link->early);
    sequence_buffer_release(&link->sent);
    heap_free(link);
}

void link_establish(struct link *link, double now)
{
    link->established = true;
    link->clock_due = now;
}

enum link_fault link_fault(const struct link *link)
{
    return link->fault;
}

bool link_receive(struct link *link, const struct packet *packet, const uint8_t *datagram,
                  size_t size, double now)
{
    return !link->fault && link->end->receive(link, packet, datagram, size, now);
}

bool link_verify(struct link *link, const struct packet *packet)
{
    bool sound = packet->flags & PACKET_KEYED ? key_window_take(&link->keys_in, packet->key)
                                              : packet->key == 0;
    count(link, COUNTER_NET_BAD_CHECKSUMS, !sound);
    return sound;
}

static void take_one(struct link *link, const struct packet *packet)
{
    if (link->end->take_options)
        link->end->take_options(link, packet);
    struct reader fragments = packet->fragments;
    struct fragment fragment;
    while (!link->fault && fragment_read(&fragments, &fragment))
        if (!inbox_add(&link->inbox, &fragment))
            link->fault = LINK_OVERFLOWED;
}

void link_take(struct link *link, const struct packet *packet)
{
    struct packet early;
    for (;;) {
        take_one(link, packet);
        if (packet->sequence != link->early.first)
            return;
        bool lone_ack = packet_borrows_sequence(packet);
        sequence_buffer_advance(&link->early);
        if (lone_ack) {
            link->early.first--; /* it is gone, and the number that it borrowed is still awaited */
            return;
        }
        const struct sequence_entry *entry = sequence_buffer_find(&link->early, link->early.first);
        if (!entry || !packet_parse(&early, entry->bytes, entry->size))
            return;
        packet = &early;
    }
}

void link_park(struct link *link, uint32_t sequence, const uint8_t *datagram, size_t size)
{
    if (!sequence_buffer_find(&link->early, sequence))
        memcpy(sequence_buffer_add(&link->early, sequence, size)->bytes, datagram, size);
}

void link_send(struct link *link, uint16_t queue, const uint8_t *message, size_t size)
{
    struct outbox *outbox = &link->outboxes[link->end->choose_outbox(queue)];
    if (outbox->bytes.size + size > LINK_MOST_QUEUED_BYTES)
        link->fault = LINK_BACKED_UP;
    if (link->fault)
        return;
    outbox_add(outbox, queue, message, size);
    count(link, COUNTER_NET_MESSAGES_SENT, 1);
}

static void transmit(struct link *link, const uint8_t *datagram, size_t size)
{
    count(link, COUNTER_NET_PACKETS_SENT, 1);
    count(link, COUNTER_NET_BYTES_SENT, size);
    link->options.send(link->options.context, datagram, size);
}

static size_t seal(struct link *link, struct packet *packet, uint8_t *datagram, double now)
{
    bool client = link->options.end == FROM_CLIENT;
    packet->id = client ? (uint16_t)link->options.handshake.client_id : SERVER_PACKET_ID;
    packet->time = (uint16_t)fmod(fabs(link_server_time(link, now)), UINT16_MAX + 1);
    packet->iteration = 1;
    packet->key = packet->flags & PACKET_KEYED ? key_stream_next(&link->keys_out) : 0;
    return packet_write(packet, datagram);
}

void link_emit(struct link *link, struct packet *packet, double now)
{
    uint8_t datagram[MAX_DATAGRAM_BYTES];
    transmit(link, datagram, seal(link, packet, datagram, now));
}

void link_emit_numbered(struct link *link, struct packet *packet, double now)
{
    uint8_t datagram[MAX_DATAGRAM_BYTES];
    packet->sequence = link->next_sequence++;
    size_t size = seal(link, packet, datagram, now);
    struct sequence_entry *kept = sequence_buffer_add(&link->sent, packet->sequence, size);
    memcpy(kept->bytes, datagram, size);
    kept->time = now;
    transmit(link, datagram, size);
}

void link_emit_fragments(struct link *link, struct packet *packet, struct outbox *outbox,
                         bool overtaking, double now)
{
    uint8_t bytes[PACKET_BODY_BYTES];
    struct writer fragments = writer_into(bytes, sizeof bytes);
    outbox_pack(outbox, &fragments, &link->next_message, overtaking);
    struct packet whole = *packet;
    whole.fragments = reader_of(bytes, fragments.size);
    whole.flags |= PACKET_KEYED | (fragments.size ? PACKET_FRAGMENTS : 0);
    link_emit_numbered(link, &whole, now);
}

void link_emit_nak(struct link *link, uint32_t end, double now)
{
    uint8_t bytes[4 * PACKET_MAX_LISTED];
    struct writer wanted = writer_into(bytes, sizeof bytes);
    for (uint32_t number = link->early.first; number < end && wanted.size < sizeof bytes; number++)
        if (!sequence_buffer_find(&link->early, number))
            writer_u32(&wanted, number);
    count(link, COUNTER_NET_RESEND_REQUESTS, wanted.size / 4);
    link_emit(link,
              &(struct packet){link->next_sequence - 1, PACKET_NAK,
                               .wanted = reader_of(bytes, wanted.size)},
              now);
}

bool link_resend(struct link *link, uint32_t sequence, double now)
{
    struct sequence_entry *kept = sequence_buffer_find(&link->sent, sequence);
    if (!kept)
        return false;
    packet_mark_resent(kept->bytes);
    kept->time = now;
    count(link, COUNTER_NET_RESENDS, 1);
    transmit(link, kept->bytes, kept->size);
    return true;
}

void link_forget_before(struct link *link, uint32_t sequence)
{
    while (link->sent.first < MIN(sequence, link->next_sequence))
        sequence_buffer_advance(&link->sent);
}

double link_flush(struct link *link, double now)
{
    if (link->fault)
        return INFINITY;
    if (now >= link->trim_due) {
        link->trim_due = now + TRIM_SECONDS;
        sequence_buffer_trim(&link->early);
        sequence_buffer_trim(&link->inbox.waiting);
        sequence_buffer_trim(&link->sent);
        for (size_t i = 0; i < OUTBOX_COUNT; i++)
            outbox_trim(&link->outboxes[i]);
    }
    return link->end->flush(link, now);
}

/* A Disconnect has no key and no sequence number, so it works even when packets have been lost. */
void link_disconnect(struct link *link, double now)
{
    link_emit(link, &(struct packet){.flags = PACKET_DISCONNECT}, now);
}
