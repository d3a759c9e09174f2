#include "protocol/packet.h"

#define CHECKSUM_STAND_IN 0xBADD70DDU /* what the header is hashed with in the checksum's place */
#define FRAGMENT_ID       0x80000000U

enum {
    FLAGS_OFFSET = 4,
    CHECKSUM_OFFSET = 8,
    SKIPPED_OPTION_BYTES = 8,
    LOGON_ADDRESS_BYTES = 16,
    REFERRAL_BYTES = 32,
};

static uint32_t word_at(const uint8_t *b)
{
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

static void add_to_word(uint8_t *bytes, uint32_t change)
{
    struct writer writer = writer_into(bytes, 4);
    writer_u32(&writer, word_at(bytes) + change);
}

uint32_t packet_hash(const uint8_t *bytes, size_t size)
{
    uint32_t sum = (uint32_t)size << 16;
    size_t i = 0;
    for (; i + 4 <= size; i += 4)
        sum += word_at(bytes + i);
    for (int shift = 24; i < size; i++, shift -= 8)
        sum += (uint32_t)bytes[i] << shift;
    return sum;
}

static uint32_t hash_header(const uint8_t *datagram)
{
    return packet_hash(datagram, PACKET_HEADER_BYTES) - word_at(datagram + CHECKSUM_OFFSET) +
           CHECKSUM_STAND_IN;
}

/* A fragment's header is whole words, so hashing it with its data is hashing each by itself. */
static uint32_t hash_body(const uint8_t *options, size_t option_size, struct reader *fragments)
{
    uint32_t sum = packet_hash(options, option_size);
    struct fragment fragment;
    while (fragment_read(fragments, &fragment))
        sum += packet_hash(fragment.data - FRAGMENT_HEADER_BYTES,
                           FRAGMENT_HEADER_BYTES + fragment.size);
    return sum;
}

bool fragment_read(struct reader *fragments, struct fragment *fragment)
{
    if (reader_remaining(fragments) == 0)
        return false;
    fragment->message = reader_u32(fragments);
    reader_u32(fragments);
    fragment->count = reader_u16(fragments);
    fragment->size = (size_t)reader_u16(fragments) - FRAGMENT_HEADER_BYTES;
    fragment->index = reader_u16(fragments);
    fragment->queue = reader_u16(fragments);
    fragments->failed |= fragment->size > FRAGMENT_DATA_BYTES || fragment->index >= fragment->count;
    fragment->data = reader_bytes(fragments, fragment->size);
    return fragment->data != NULL;
}

void fragment_write(struct writer *fragments, const struct fragment *fragment)
{
    uint64_t size = FRAGMENT_HEADER_BYTES + fragment->size;
    writer_u64(fragments, (uint64_t)FRAGMENT_ID << 32 | fragment->message);
    writer_u64(fragments, (uint64_t)fragment->queue << 48 | (uint64_t)fragment->index << 32 |
                              size << 16 | fragment->count);
    writer_bytes(fragments, fragment->data, fragment->size);
}

static struct reader read_view(struct reader *reader, size_t size)
{
    const uint8_t *bytes = reader_bytes(reader, size);
    return reader_of(bytes, bytes ? size : 0);
}

static struct reader read_sequences(struct reader *reader)
{
    return read_view(reader, (size_t)reader_bound(reader, reader_u32(reader), 4) * 4);
}

static double read_time(struct reader *reader)
{
    double time = reader_f64(reader);
    reader->failed |= !isfinite(time);
    return time;
}

static void read_options(struct packet *packet, struct reader *reader)
{
    uint32_t flags = packet->flags;
    if (flags & PACKET_SERVER_SWITCH)
        reader_bytes(reader, SKIPPED_OPTION_BYTES);
    if (flags & PACKET_LOGON_ADDRESS)
        reader_bytes(reader, LOGON_ADDRESS_BYTES);
    if (flags & PACKET_REFERRAL)
        reader_bytes(reader, REFERRAL_BYTES);
    if (flags & PACKET_NAK)
        packet->wanted = read_sequences(reader);
    if (flags & PACKET_REJECT)
        packet->rejected = read_sequences(reader);
    if (flags & PACKET_ACK)
        packet->ack = reader_u32(reader);
    if (flags & PACKET_LOGIN_REQUEST)
        packet->login = read_view(reader, reader_remaining(reader));
    if (flags & PACKET_WORLD_LOGIN)
        reader_bytes(reader, SKIPPED_OPTION_BYTES);
    if (flags & PACKET_CONNECT_REQUEST) {
        packet->connect.server_time = read_time(reader);
        packet->connect.cookie = reader_u64(reader);
        packet->connect.client_id = reader_u32(reader);
        packet->connect.server_seed = reader_u32(reader);
        packet->connect.client_seed = reader_u32(reader);
        reader_u32(reader);
    }
    if (flags & PACKET_CONNECT_RESPONSE)
        packet->cookie = reader_u64(reader);
    if (flags & PACKET_NET_ERROR)
        reader_bytes(reader, SKIPPED_OPTION_BYTES);
    if (flags & PACKET_ERROR_DISCONNECT)
        reader_bytes(reader, MIN(reader_remaining(reader), SKIPPED_OPTION_BYTES));
    if (flags & PACKET_COMMAND)
        reader_bytes(reader, SKIPPED_OPTION_BYTES);
    if (flags & PACKET_TIME_SYNC)
        packet->time_sync = read_time(reader);
    if (flags & (PACKET_ECHO_REQUEST | PACKET_ECHO_RESPONSE))
        packet->echo_time = reader_finite(reader);
    if (flags & PACKET_ECHO_RESPONSE)
        packet->echo_offset = reader_finite(reader);
    if (flags & PACKET_FLOW) {
        packet->flow_bytes = reader_u32(reader);
        packet->flow_interval = reader_u16(reader);
    }
}

bool packet_parse(struct packet *packet, const uint8_t *datagram, size_t size)
{
    struct reader reader = reader_of(datagram, size);
    *packet = (struct packet){.sequence = reader_u32(&reader)};
    packet->flags = reader_u32(&reader);
    uint32_t checksum = reader_u32(&reader);
    packet->id = reader_u16(&reader);
    packet->time = reader_u16(&reader);
    size_t body_size = reader_u16(&reader);
    packet->iteration = reader_u16(&reader);
    if (reader.failed || body_size != reader_remaining(&reader) || size > MAX_DATAGRAM_BYTES)
        return false;

    read_options(packet, &reader);
    size_t option_size = reader.offset - PACKET_HEADER_BYTES;
    if (packet->flags & PACKET_FRAGMENTS)
        packet->fragments = read_view(&reader, reader_remaining(&reader));
    struct reader fragments = packet->fragments;
    uint32_t body_hash = hash_body(datagram + PACKET_HEADER_BYTES, option_size, &fragments);
    packet->key = (checksum - hash_header(datagram)) ^ body_hash;
    return !reader.failed && !fragments.failed && reader.offset == size;
}

static void write_sequences(struct writer *writer, const struct reader *sequences)
{
    writer_u32(writer, (uint32_t)sequences->size / 4);
    writer_bytes(writer, sequences->data, sequences->size);
}

static void write_options(const struct packet *packet, struct writer *writer)
{
    uint32_t flags = packet->flags;
    if (flags & PACKET_NAK)
        write_sequences(writer, &packet->wanted);
    if (flags & PACKET_REJECT)
        write_sequences(writer, &packet->rejected);
    if (flags & PACKET_ACK)
        writer_u32(writer, packet->ack);
    if (flags & PACKET_LOGIN_REQUEST)
        writer_bytes(writer, packet->login.data, packet->login.size);
    if (flags & PACKET_CONNECT_REQUEST) {
        writer_f64(writer, packet->connect.server_time);
        writer_u64(writer, packet->connect.cookie);
        writer_u32(writer, packet->connect.client_id);
        writer_u32(writer, packet->connect.server_seed);
        writer_u32(writer, packet->connect.client_seed);
        writer_u32(writer, 0);
    }
    if (flags & PACKET_CONNECT_RESPONSE)
        writer_u64(writer, packet->cookie);
    if (flags & PACKET_TIME_SYNC)
        writer_f64(writer, packet->time_sync);
    if (flags & (PACKET_ECHO_REQUEST | PACKET_ECHO_RESPONSE))
        writer_f32(writer, packet->echo_time);
    if (flags & PACKET_ECHO_RESPONSE)
        writer_f32(writer, packet->echo_offset);
    if (flags & PACKET_FLOW) {
        writer_u32(writer, packet->flow_bytes);
        writer_u16(writer, packet->flow_interval);
    }
}

size_t packet_write(const struct packet *packet, uint8_t datagram[MAX_DATAGRAM_BYTES])
{
    struct writer body =
        writer_into(datagram + PACKET_HEADER_BYTES, MAX_DATAGRAM_BYTES - PACKET_HEADER_BYTES);
    write_options(packet, &body);
    struct reader fragments = packet->fragments;
    uint32_t body_hash = hash_body(body.data, body.size, &fragments);
    writer_bytes(&body, fragments.data, fragments.size);

    struct writer header = writer_into(datagram, PACKET_HEADER_BYTES);
    writer_u32(&header, packet->sequence);
    writer_u32(&header, packet->flags);
    writer_u32(&header, 0);
    writer_u16(&header, packet->id);
    writer_u16(&header, packet->time);
    writer_u16(&header, (uint16_t)body.size);
    writer_u16(&header, packet->iteration);
    writer_patch_u32(&header, CHECKSUM_OFFSET, hash_header(datagram) + (body_hash ^ packet->key));
    return header.size + body.size;
}

/* The header's hash is a sum of its words, so the checksum grows by what the flags do. */
void packet_mark_resent(uint8_t *datagram)
{
    if (word_at(datagram + FLAGS_OFFSET) & PACKET_RESENT)
        return;
    add_to_word(datagram + FLAGS_OFFSET, PACKET_RESENT);
    add_to_word(datagram + CHECKSUM_OFFSET, PACKET_RESENT);
}

bool packet_borrows_sequence(const struct packet *packet)
{
    return (packet->flags & ~(uint32_t)PACKET_RESENT) == PACKET_ACK ||
           (packet->flags & (PACKET_NAK | PACKET_KEYED)) == PACKET_NAK;
}
