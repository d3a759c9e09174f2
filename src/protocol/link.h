/*
 * The reliable link that follows a handshake, for either end: messages in, datagrams out, and the
 * other way round, in order and once each. The client's end keeps the retail client's rates and
 * steers round ACE's traps; the server's end has those traps.
 */
#pragma once

#include "metrics/ledger.h"
#include "protocol/inbox.h"
#include "protocol/message.h"

/* A client's end gives up when a gap in either direction has stayed open this long. */
#define LINK_STALL_SECONDS 30.0

enum {
    LINK_MOST_QUEUED_BYTES = 8 << 20 /* of messages that wait to be sent */
};

enum link_fault {
    LINK_SOUND,
    LINK_STALLED,
    LINK_DATA_LOST,  /* the peer no longer has a packet that we lack */
    LINK_OVERFLOWED, /* the peer ran further ahead than inbox.h, or ACE's window, allows */
    LINK_BACKED_UP,  /* the peer takes less than we have to send */
};

struct link_options {
    enum sender end;
    struct connect_request handshake;
    struct ledger *ledger; /* for memory, and the net.* counts of what is sent and understood */
    void *context;
    void (*send)(void *context, const uint8_t *datagram, size_t size);
    message_receiver *deliver; /* may call link_send */
};

struct link *link_create(const struct link_options *options, double now);
void link_destroy(struct link *link); /* NULL is allowed */

/* The handshake is done. Until now a client's end has sent only NAKs, since ACE would drop anything
 * else, and a server's end no TimeSync. */
void link_establish(struct link *link, double now);

/* `packet` is the parsed datagram. Answers a NAK at once. False if it cannot be trusted, or has
 * been seen before. */
bool link_receive(struct link *link, const struct packet *packet, const uint8_t *datagram,
                  size_t size, double now);

/* Queues an encoded message. */
void link_send(struct link *link, uint16_t queue, const uint8_t *message, size_t size);

/* Sends what is queued or due. Returns when to call again, if nothing is received
 * or queued first. */
double link_flush(struct link *link, double now);

/* Sends a Disconnect packet at once. */
void link_disconnect(struct link *link, double now);

/* What a client's end has seen of the server's. */
struct link_observations {
    double last_taken; /* when it last showed that it gets our packets */
    struct clock_reading {
        double received; /* NaN before the first */
        double server_time;
    } clock; /* its last TimeSync */
};

const struct link_observations *link_observations(const struct link *link);

/* A link with a fault takes and sends nothing more. */
enum link_fault link_fault(const struct link *link);
