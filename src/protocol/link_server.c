/* The server's end of a link, with ACE's habits and the traps that follow from them. */
#include "protocol/link_local.h"

#define TIME_SYNC_SECONDS 20.0
#define NAK_SECONDS       1.0
#define PASS_SECONDS      0.005 /* between the flushes of any two queues */
#define KEEP_SECONDS      120.0

enum {
    OUTBOX_DDD,
    OUTBOX_INTERFACE,
    OUTBOX_OBJECTS,
};

enum {
    MOST_KEPT_PACKETS = 32768
};

static size_t choose_outbox(uint16_t queue)
{
    return queue < QUEUE_INTERFACE    ? OUTBOX_DDD
           : queue == QUEUE_INTERFACE ? OUTBOX_INTERFACE
                                      : OUTBOX_OBJECTS;
}

/* The refusal takes a new number, and yet is plain. */
static void answer_nak(struct link *link, struct reader wanted, double now)
{
    uint8_t bytes[4 * PACKET_MAX_LISTED];
    struct writer gone = writer_into(bytes, sizeof bytes);
    while (reader_remaining(&wanted) > 0) {
        uint32_t sequence = reader_u32(&wanted);
        if (!link_resend(link, sequence, now))
            writer_u32(&gone, sequence);
    }
    if (gone.size > 0)
        link_emit_numbered(
            link, &(struct packet){0, PACKET_REJECT, .rejected = reader_of(bytes, gone.size)}, now);
}

static void take_options(struct link *link, const struct packet *packet)
{
    if (packet->flags & PACKET_ACK)
        link_forget_before(link, packet->ack);
    if (packet->flags & PACKET_ECHO_REQUEST) {
        link->server.echo_wanted = true;
        link->server.echo_time = packet->echo_time;
    }
}

/* A lone ack is parked like any other, and the real packet of its number is then thrown away with
 * its key spent. */
static void take_early(struct link *link, const struct packet *packet, const uint8_t *datagram,
                       size_t size, double now)
{
    uint32_t ahead = packet->sequence - link->early.first;
    if (ahead > ACE_WINDOW) {
        link->fault = LINK_OVERFLOWED;
        return;
    }
    link_park(link, packet->sequence, datagram, size);
    if (ahead >= 2 && now >= link->nak_due) {
        link_emit_nak(link, packet->sequence, now);
        link->nak_due = now + NAK_SECONDS;
    }
}

static bool receive(struct link *link, const struct packet *packet, const uint8_t *datagram,
                    size_t size, double now)
{
    if (!link_verify(link, packet))
        return false;
    uint32_t sequence = packet->sequence;
    uint32_t awaited = link->early.first;
    if ((packet->flags & (PACKET_NAK | PACKET_KEYED)) == PACKET_NAK)
        answer_nak(link, packet->wanted, now);
    else if (sequence > awaited)
        take_early(link, packet, datagram, size, now);
    else if (sequence == awaited || sequence == 0 ||
             (sequence == awaited - 1 && packet->flags == PACKET_ACK))
        link_take(link, packet);
    return true;
}

static double control_due(const struct link *link)
{
    return link->server.echo_wanted ? 0 : MIN(link->ack_due, link->clock_due);
}

static void expire_sent(struct link *link, double now)
{
    while (link->sent.count > MOST_KEPT_PACKETS ||
           (link->sent.count > 0 &&
            now - sequence_buffer_find(&link->sent, link->sent.first)->time > KEEP_SECONDS))
        sequence_buffer_advance(&link->sent);
}

/* These share a packet with one another, and never with fragments. */
static void send_control(struct link *link, double now)
{
    struct packet packet = {
        .sequence = link->next_sequence > FIRST_SEQUENCE ? link->next_sequence - 1 : 0,
        .ack = link->early.first - 1,
        .time_sync = link_server_time(link, now),
        .echo_time = link->server.echo_time,
    };
    if (now >= link->ack_due) {
        link->ack_due = now + ACK_SECONDS;
        packet.flags |= PACKET_ACK;
        expire_sent(link, now);
    }
    if (now >= link->clock_due) {
        link->clock_due = now + TIME_SYNC_SECONDS;
        packet.flags |= PACKET_KEYED | PACKET_TIME_SYNC;
    }
    if (link->server.echo_wanted) {
        link->server.echo_wanted = false;
        packet.flags |= PACKET_KEYED | PACKET_ECHO_RESPONSE;
        packet.echo_offset = (float)packet.time_sync - packet.echo_time;
    }
    if (packet.flags == PACKET_ACK)
        link_emit(link, &packet, now);
    else
        link_emit_numbered(link, &packet, now);
}

static struct outbox *next_outbox(struct link *link)
{
    for (size_t i = 0; i < OUTBOX_COUNT; i++)
        if (!outbox_is_empty(&link->outboxes[i]))
            return &link->outboxes[i];
    return NULL;
}

/* A pass flushes one queue, the first that has anything, in a single burst. */
static double flush(struct link *link, double now)
{
    struct outbox *outbox = next_outbox(link);
    if (now >= link->server.next_pass && (outbox || now >= control_due(link))) {
        link->server.next_pass = now + PASS_SECONDS;
        if (outbox && now < control_due(link)) {
            bool overtaking = outbox != &link->outboxes[OUTBOX_INTERFACE];
            while (!outbox_is_empty(outbox))
                link_emit_fragments(link, &(struct packet){0}, outbox, overtaking, now);
        } else {
            send_control(link, now);
        }
    }
    return next_outbox(link) ? link->server.next_pass
                             : MAX(link->server.next_pass, control_due(link));
}

const struct link_end link_server_end = {
    .key_window = ACE_WINDOW,
    .first_message_in = 1,
    .first_message_out = 0,
    .choose_outbox = choose_outbox,
    .receive = receive,
    .take_options = take_options,
    .flush = flush,
};
