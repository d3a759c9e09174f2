/* The client's end of a link. */
#include "protocol/link_local.h"

/* The retail client's rates. Flow rides on packets that are going anyway. */
#define ECHO_SECONDS 3.1
#define FLOW_SECONDS 1.0

#define NAK_DELAY_SECONDS  0.02 /* for a packet that was only overtaken */
#define NAK_REPEAT_SECONDS 0.3
#define IN_FLIGHT_SECONDS  0.5 /* an ack need not cover what was sent less than this before it */

enum {
    RECEIVE_WINDOW = 4096,        /* packets; a full socket loses hundreds in a row */
    SEND_WINDOW = ACE_WINDOW - 7, /* ACE ends a session that gets further ahead than its own */
    MOST_RESENT_PER_ACK = 8,      /* those behind a gap have probably arrived, and wait there */
};

static size_t choose_outbox(uint16_t queue)
{
    (void)queue;
    return 0;
}

/* ACE asks for a packet only when two more have come after it, so a lost tail is ours to notice. */
static void take_ack(struct link *link, uint32_t ack, double now)
{
    if (ack >= link->next_sequence || ack + 1 < link->sent.first)
        return;
    if (ack >= link->sent.first) {
        link->client.unacked_since = INFINITY;
        link->client.seen.last_taken = now;
    }
    link_forget_before(link, ack + 1);
    for (uint32_t i = 0; i < MOST_RESENT_PER_ACK; i++) {
        const struct sequence_entry *kept = sequence_buffer_find(&link->sent, link->sent.first + i);
        if (kept && now - kept->time > IN_FLIGHT_SECONDS)
            link_resend(link, link->sent.first + i, now);
    }
}

static void take_requests(struct link *link, const struct packet *packet, double now)
{
    for (struct reader wanted = packet->wanted; reader_remaining(&wanted) > 0;) {
        uint32_t sequence = reader_u32(&wanted);
        const struct sequence_entry *kept = sequence_buffer_find(&link->sent, sequence);
        if (kept && kept->time < now)
            link_resend(link, sequence, now);
    }
    /* The server can reject a request to resend packets that have arrived since. Only a packet that
     * is still missing is lost. */
    for (struct reader rejected = packet->rejected; reader_remaining(&rejected) > 0;) {
        uint32_t sequence = reader_u32(&rejected);
        if (sequence >= link->early.first && sequence <= link->client.newest &&
            !sequence_buffer_find(&link->early, sequence))
            link->fault = LINK_DATA_LOST;
    }
}

/* ACE logs off a client whose echoes gain or lose on its own clock, so they follow that clock. */
static void take_time(struct link *link, double server_time, double now)
{
    struct clock_reading *last = &link->client.seen.clock;
    double age = now - link->started;
    double gain =
        link->client.clock_gain + (server_time - last->server_time) - (now - last->received);
    link->client.clock_gain = fabs(gain) < age ? gain : 0;
    *last = (struct clock_reading){now, server_time};
}

const struct link_observations *link_observations(const struct link *link)
{
    return &link->client.seen;
}

static bool receive(struct link *link, const struct packet *packet, const uint8_t *datagram,
                    size_t size, double now)
{
    uint32_t sequence = packet->sequence;
    uint32_t ahead = sequence - link->early.first;
    bool numbered = !packet_borrows_sequence(packet);
    /* During a slow login a borrowed number can be 0 or 0xFFFFFFFF. */
    bool in_window = sequence >= link->early.first && ahead < RECEIVE_WINDOW;
    if (numbered && (!in_window || sequence_buffer_find(&link->early, sequence)))
        return false;
    if (!link_verify(link, packet))
        return false;

    link->client.flow_bytes += (uint32_t)size;
    if (in_window)
        link->client.newest = MAX(link->client.newest, sequence);
    if (packet->flags & PACKET_ACK && !(packet->flags & PACKET_RESENT))
        take_ack(link, packet->ack, now);
    if (packet->flags & PACKET_TIME_SYNC && !(packet->flags & PACKET_RESENT))
        take_time(link, packet->time_sync, now);
    if (packet->flags & PACKET_NAK)
        link->client.seen.last_taken = now;
    take_requests(link, packet, now);
    if (numbered && ahead == 0)
        link_take(link, packet);
    else if (numbered)
        link_park(link, sequence, datagram, size);
    return true;
}

/* The server never resends unasked. */
static void ask_for_missing(struct link *link, double now)
{
    if (link->client.newest < link->early.first) {
        link->nak_due = INFINITY;
    } else if (isinf(link->nak_due)) {
        link->nak_due = now + NAK_DELAY_SECONDS;
    } else if (now >= link->nak_due) {
        link_emit_nak(link, link->client.newest + 1, now);
        link->nak_due = now + NAK_REPEAT_SECONDS;
    }
}

static void watch_for_stall(struct link *link, double now)
{
    bool gap = link->client.newest >= link->early.first || link->inbox.waiting.count > 0;
    if (!gap || link->client.awaited_message != link->inbox.waiting.first ||
        (link->inbox.waiting.count == 0 && link->client.awaited_packet != link->early.first))
        link->client.gap_opened = INFINITY;
    link->client.awaited_packet = link->early.first;
    link->client.awaited_message = link->inbox.waiting.first;
    if (gap)
        link->client.gap_opened = MIN(link->client.gap_opened, now);
    if (link->sent.count > 0)
        link->client.unacked_since = MIN(link->client.unacked_since, now);
    if (now - MIN(link->client.gap_opened, link->client.unacked_since) >= LINK_STALL_SECONDS)
        link->fault = LINK_STALLED;
}

static struct packet due_options(struct link *link, double now)
{
    struct packet packet = {.ack = link->early.first - 1};
    if (now >= link->ack_due) {
        link->ack_due = now + ACK_SECONDS;
        packet.flags |= PACKET_ACK;
    }
    if (now >= link->clock_due) {
        link->clock_due = now + ECHO_SECONDS;
        packet.flags |= PACKET_TIME_SYNC | PACKET_ECHO_REQUEST;
        packet.time_sync = link_server_time(link, now);
        /* From near zero, to keep its precision. */
        packet.echo_time = (float)(now - link->started + link->client.clock_gain);
    }
    return packet;
}

static void add_flow(struct link *link, struct packet *packet, double now)
{
    if (now < link->client.flow_due)
        return;
    link->client.flow_due = now + FLOW_SECONDS;
    packet->flags |= PACKET_FLOW;
    packet->flow_bytes = link->client.flow_bytes;
    packet->flow_interval = (uint16_t)(uint64_t)(now - link->started);
    link->client.flow_bytes = 0;
}

static void send_due(struct link *link, double now)
{
    struct outbox *outbox = &link->outboxes[0];
    struct packet packet = due_options(link, now);
    while ((packet.flags || !outbox_is_empty(outbox)) && link->sent.count < SEND_WINDOW) {
        add_flow(link, &packet, now);
        link_emit_fragments(link, &packet, outbox, false, now);
        packet.flags = 0;
    }
    /* A lone ack has sequence 0. ACE would store one with any other number, and then drop the real
     * packet of that number. */
    if (packet.flags & PACKET_ACK)
        link_emit(link, &(struct packet){0, PACKET_ACK, .ack = packet.ack}, now);
}

static double flush(struct link *link, double now)
{
    ask_for_missing(link, now);
    if (!link->established)
        return link->nak_due;
    if (now >= MIN(link->ack_due, link->clock_due) || !outbox_is_empty(&link->outboxes[0]))
        send_due(link, now);
    watch_for_stall(link, now);
    return MIN(link->nak_due, MIN(link->ack_due, link->clock_due));
}

const struct link_end link_client_end = {
    .key_window = RECEIVE_WINDOW,
    .first_message_in = 0,
    .first_message_out = 1,
    .choose_outbox = choose_outbox,
    .receive = receive,
    .flush = flush,
};
