/*
 * One datagram, and its checksum. All is little-endian.
 *
 *   header     u32 sequence | u32 flags | u32 checksum |
 *              u16 id | u16 time | u16 size of the rest | u16 iteration
 *   options    one for each flag that has a body, in rising order of flag
 *   fragment   u32 message | u32 id | u16 count | u16 size | u16 index | u16 queue | data
 *   fragment   ...
 *
 * The checksum is hash(header) + (hash(the rest) XOR key), with a key of 0 in a plain packet.
 */
#pragma once

#include "base/reader.h"
#include "base/writer.h"
#include "protocol/port.h"

enum {
    PACKET_HEADER_BYTES = 20,
    PACKET_BODY_BYTES = 464, /* what a sender aims to stay within */
    FRAGMENT_HEADER_BYTES = 16,
    FRAGMENT_DATA_BYTES = 448,
    PACKET_MAX_LISTED = 115, /* sequences in a NAK that we write */
    SERVER_PACKET_ID = 0x0B,
};

enum packet_flag {
    PACKET_RESENT = 0x1,
    PACKET_KEYED = 0x2,
    PACKET_FRAGMENTS = 0x4,
    PACKET_SERVER_SWITCH = 0x100,
    PACKET_LOGON_ADDRESS = 0x200,
    PACKET_REFERRAL = 0x800,
    PACKET_NAK = 0x1000,
    PACKET_REJECT = 0x2000,
    PACKET_ACK = 0x4000,
    PACKET_DISCONNECT = 0x8000,
    PACKET_LOGIN_REQUEST = 0x10000,
    PACKET_WORLD_LOGIN = 0x20000,
    PACKET_CONNECT_REQUEST = 0x40000,
    PACKET_CONNECT_RESPONSE = 0x80000,
    PACKET_NET_ERROR = 0x100000,
    PACKET_ERROR_DISCONNECT = 0x200000,
    PACKET_COMMAND = 0x400000,
    PACKET_TIME_SYNC = 0x1000000,
    PACKET_ECHO_REQUEST = 0x2000000,
    PACKET_ECHO_RESPONSE = 0x4000000,
    PACKET_FLOW = 0x8000000,
};

struct connect_request {
    double server_time;
    uint64_t cookie;
    uint32_t client_id;
    uint32_t server_seed, client_seed; /* of the keys that each of them sends with */
};

/* An option is valid if its flag is set. The readers are views of the datagram. */
struct packet {
    uint32_t sequence, flags;
    uint16_t id, time, iteration;
    uint32_t key; /* that makes the checksum right: so 0 in a sound plain packet */

    struct reader wanted, rejected; /* u32 sequences, of a NAK and of its refusal */
    uint32_t ack;
    struct reader login;
    struct connect_request connect;
    uint64_t cookie;
    double time_sync;
    float echo_time, echo_offset;
    uint32_t flow_bytes;
    uint16_t flow_interval;
    struct reader fragments;
};

struct fragment {
    uint32_t message; /* the sequence of the message that it is a piece of */
    uint16_t count, index, queue;
    const uint8_t *data;
    size_t size;
};

/* False unless the size, the options and every fragment are well formed. */
bool packet_parse(struct packet *packet, const uint8_t *datagram, size_t size);

/* Returns the size. What the packet holds must fit. */
size_t packet_write(const struct packet *packet, uint8_t datagram[MAX_DATAGRAM_BYTES]);

/* Flags a written packet as a resend. It keeps its key. */
void packet_mark_resent(uint8_t *datagram);

/* An ack by itself, or a NAK, borrows a sequence number and uses none up. */
bool packet_borrows_sequence(const struct packet *packet);

/* False at the end, and also fails the reader if the fragment is malformed. */
bool fragment_read(struct reader *fragments, struct fragment *fragment);
void fragment_write(struct writer *fragments, const struct fragment *fragment);

uint32_t packet_hash(const uint8_t *bytes, size_t size);
