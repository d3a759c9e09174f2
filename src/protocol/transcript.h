/* Follows game connections from the outside, as in a capture, and tells what was said in them. */
#pragma once

#include "protocol/message.h"
#include "protocol/packet.h"

enum {
    TRANSCRIPT_MOST_HELD_BYTES = 512 << 20 /* for all the connections that are open */
};

struct seen_address {
    uint8_t address[16]; /* IPv6, or IPv4 mapped into it */
    uint16_t port;
};

struct seen_datagram {
    double time;
    struct seen_address source, destination;
    const uint8_t *bytes;
    size_t size;
};

enum checksum_verdict {
    CHECKSUM_PLAIN,     /* and right */
    CHECKSUM_KEYED,     /* and right */
    CHECKSUM_UNCHECKED, /* keyed, with seeds that were not seen */
    CHECKSUM_BAD,
    CHECKSUM_VERDICT_COUNT,
};

/* A packet, or one of the messages that it completed. Valid during the call that it is given to. */
struct transcript_entry {
    double time;
    size_t connection; /* from 1, in order of appearance */
    enum sender sender;
    size_t size;
    bool malformed; /* of a message, the type is then still known; of a packet, nothing */
    const struct packet *packet; /* NULL for a message */
    enum checksum_verdict checksum;
    const struct message *message; /* NULL for a packet */
    uint32_t sequence;             /* of the message */
};

struct transcript_totals {
    size_t connections;
    size_t packets[2], messages[2]; /* by enum sender */
    size_t checksums[CHECKSUM_VERDICT_COUNT];
    size_t malformed, unknown_messages;
};

typedef void transcript_listener(void *context, const struct transcript_entry *entry);

/* The listener may be NULL. */
struct transcript *transcript_create(transcript_listener *listen, void *context);
void transcript_destroy(struct transcript *transcript);

/* Any UDP datagram; what is not the game's is passed over. A message is told when its last piece is
 * seen, and once however often it is sent. False once it holds more than its limit. */
bool transcript_add(struct transcript *transcript, const struct seen_datagram *datagram);

const struct transcript_totals *transcript_totals(const struct transcript *transcript);
int64_t transcript_held_bytes(const struct transcript *transcript);
