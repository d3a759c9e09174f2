/* What the two ends of a link share (link.c), and where they
 * differ (link_client.c, link_server.c). */
#pragma once

#include "protocol/keys.h"
#include "protocol/link.h"
#include "protocol/outbox.h"

#define ACK_SECONDS 2.0

enum {
    FIRST_SEQUENCE = 2,
    ACE_WINDOW = 257, /* of keys, and of packets beyond the one awaited */
    OUTBOX_COUNT = 3, /* a server's: DDD, interface and objects */
};

struct link_end {
    size_t key_window;
    uint32_t first_message_in, first_message_out;
    size_t (*choose_outbox)(uint16_t queue);
    bool (*receive)(struct link *link, const struct packet *packet, const uint8_t *datagram,
                    size_t size, double now);
    void (*take_options)(struct link *link, const struct packet *packet); /* in order; or NULL */
    double (*flush)(struct link *link, double now);
};

extern const struct link_end link_client_end, link_server_end;

struct link {
    const struct link_end *end;
    struct link_options options;
    enum link_fault fault;
    bool established;
    double started;
    double ack_due, clock_due, nak_due, trim_due;

    struct sequence_buffer early; /* `first` is the packet awaited */
    struct inbox inbox;
    struct sequence_buffer sent; /* and not yet acknowledged */
    uint32_t next_sequence, next_message;
    struct outbox outboxes[OUTBOX_COUNT];

    union {
        struct {
            uint32_t newest;                  /* packet known to have been sent to us */
            double gap_opened, unacked_since; /* INFINITY while there is nothing to wait for */
            uint32_t awaited_packet, awaited_message; /* when the gap opened */
            struct link_observations seen;
            double clock_gain; /* of the server's clock on ours, since its first TimeSync */
            double flow_due;
            uint32_t flow_bytes;
        } client;
        struct {
            double next_pass;
            bool echo_wanted;
            float echo_time;
        } server;
    };

    struct key_window keys_in;
    struct key_stream keys_out;
};

/* The server's clock, as a client reckons it or a server knows it. */
static inline double link_server_time(const struct link *link, double now)
{
    return link->options.handshake.server_time + (now - link->started);
}

/* Whether the checksum is right, which spends the key. */
bool link_verify(struct link *link, const struct packet *packet);

/* Takes the packet that is awaited, and then the early ones that follow it. */
void link_take(struct link *link, const struct packet *packet);

/* Keeps an early packet, unless one of that number is already kept. */
void link_park(struct link *link, uint32_t sequence, const uint8_t *datagram, size_t size);

/* Fills in the header, but for the sequence, and sends the packet once. */
void link_emit(struct link *link, struct packet *packet, double now);

/* The same under the next sequence number, keeping it for a resend. */
void link_emit_numbered(struct link *link, struct packet *packet, double now);

/* Sends one keyed packet: the options given, and what fits of the outbox. */
void link_emit_fragments(struct link *link, struct packet *packet, struct outbox *outbox,
                         bool overtaking, double now);

/* Asks for the packets before `end` that have not come. */
void link_emit_nak(struct link *link, uint32_t end, double now);

/* False if that packet is no longer kept. */
bool link_resend(struct link *link, uint32_t sequence, double now);

/* Lets go of the sent packets before that one. */
void link_forget_before(struct link *link, uint32_t sequence);
