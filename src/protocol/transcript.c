#include "protocol/transcript.h"

#include "base/id_map.h"
#include "base/random.h"
#include "protocol/inbox.h"
#include "protocol/keys.h"
#include "protocol/recent_ids.h"

/* Either end gives a connection up after about a minute of silence. */
#define FORGOTTEN_SECONDS 600.0

enum {
    KEY_WINDOW = 65536,    /* a capture can have holes that no live link would survive */
    MOST_UNFINISHED = 256, /* messages of one direction */
    LOWEST_EPHEMERAL_PORT = 32768,
};

/* One direction of a connection. */
struct stream {
    struct key_window *keys;      /* NULL if the seeds were not seen */
    struct recent_ids spent_keys; /* each with its packet's sequence */
    struct recent_ids finished;   /* message sequences */
    struct id_map unfinished;     /* by message sequence, an inbox for that message alone */
};

struct connection {
    size_t number;
    struct seen_address server; /* either of its ports */
    uint64_t cookie;
    double heard_at;
    struct stream streams[2];
};

struct transcript {
    transcript_listener *listen;
    void *context;
    struct id_map connections; /* by the client's endpoint */
    struct heap held;
    double swept_at;
    struct transcript_totals totals;
    struct transcript_entry entry; /* of the packet in hand */
    struct stream *stream;
};

struct transcript *transcript_create(transcript_listener *listen, void *context)
{
    struct transcript *transcript = HEAP_NEW(NULL, struct transcript);
    transcript->listen = listen;
    transcript->context = context;
    return transcript;
}

static void forget_unfinished(struct stream *stream)
{
    struct inbox *inbox;
    for (size_t cursor = 0; (inbox = id_map_next(&stream->unfinished, &cursor));) {
        inbox_release(inbox);
        heap_free(inbox);
    }
    id_map_release(&stream->unfinished);
}

static void connection_destroy(struct connection *connection)
{
    for (size_t i = 0; connection && i < COUNT_OF(connection->streams); i++) {
        struct stream *stream = &connection->streams[i];
        if (stream->keys)
            key_window_release(stream->keys);
        heap_free(stream->keys);
        ARRAY_RELEASE(&stream->spent_keys.ring);
        ARRAY_RELEASE(&stream->finished.ring);
        forget_unfinished(stream);
    }
    heap_free(connection);
}

void transcript_destroy(struct transcript *transcript)
{
    struct connection *connection;
    for (size_t cursor = 0; (connection = id_map_next(&transcript->connections, &cursor));)
        connection_destroy(connection);
    id_map_release(&transcript->connections);
    heap_free(transcript);
}

const struct transcript_totals *transcript_totals(const struct transcript *transcript)
{
    return &transcript->totals;
}

int64_t transcript_held_bytes(const struct transcript *transcript)
{
    return transcript->held.bytes;
}

static uint64_t endpoint_id(const struct seen_address *endpoint)
{
    struct reader address = reader_of(endpoint->address, sizeof endpoint->address);
    uint64_t network = random_stream(endpoint->port, reader_u64(&address)).state;
    return random_stream(network, reader_u64(&address)).state;
}

static struct connection *find(const struct transcript *transcript,
                               const struct seen_address *client, const struct seen_address *server)
{
    struct connection *connection = id_map_find(&transcript->connections, endpoint_id(client));
    bool same_server =
        connection &&
        memcmp(connection->server.address, server->address, sizeof server->address) == 0 &&
        MAX(connection->server.port, server->port) - MIN(connection->server.port, server->port) <=
            1;
    return same_server ? connection : NULL;
}

/* Ends any earlier connection from the same socket. */
static struct connection *open_connection(struct transcript *transcript,
                                          const struct seen_datagram *datagram, enum sender sender)
{
    uint64_t id = endpoint_id(sender == FROM_CLIENT ? &datagram->source : &datagram->destination);
    connection_destroy(id_map_remove(&transcript->connections, id));
    struct connection *connection = HEAP_NEW(&transcript->held, struct connection);
    for (size_t i = 0; i < COUNT_OF(connection->streams); i++)
        connection->streams[i].unfinished.heap = &transcript->held;
    connection->number = ++transcript->totals.connections;
    connection->server = sender == FROM_CLIENT ? datagram->destination : datagram->source;
    id_map_put(&transcript->connections, id, connection);
    return connection;
}

/* For a connection that is first seen in mid-flow: by what only one end sends, or else by the
 * ports. */
static enum sender guess_sender(const struct packet *packet, const struct seen_datagram *datagram)
{
    if (packet->flags & (PACKET_CONNECT_REQUEST | PACKET_ECHO_RESPONSE))
        return FROM_SERVER;
    if (packet->flags & (PACKET_LOGIN_REQUEST | PACKET_CONNECT_RESPONSE | PACKET_ECHO_REQUEST |
                         PACKET_FLOW | PACKET_DISCONNECT))
        return FROM_CLIENT;
    struct reader fragments = packet->fragments;
    struct fragment fragment;
    while (fragment_read(&fragments, &fragment)) {
        if (fragment.queue >= QUEUE_INTERFACE)
            return FROM_SERVER;
        if (fragment.queue == QUEUE_ACTIONS)
            return FROM_CLIENT;
    }
    bool low_source = datagram->source.port < LOWEST_EPHEMERAL_PORT;
    if (low_source != (datagram->destination.port < LOWEST_EPHEMERAL_PORT))
        return low_source ? FROM_SERVER : FROM_CLIENT;
    return packet->id == SERVER_PACKET_ID ? FROM_SERVER : FROM_CLIENT;
}

static void learn_seeds(struct connection *connection, const struct connect_request *request,
                        struct heap *heap)
{
    const uint32_t seeds[] = {
        [FROM_CLIENT] = request->client_seed, [FROM_SERVER] = request->server_seed};
    connection->cookie = request->cookie;
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        connection->streams[i].keys = HEAP_NEW(heap, struct key_window);
        key_window_init(connection->streams[i].keys, seeds[i], KEY_WINDOW, heap);
    }
}

static enum checksum_verdict judge(struct stream *stream, const struct packet *packet,
                                   struct heap *heap)
{
    if (!(packet->flags & PACKET_KEYED))
        return packet->key == 0 ? CHECKSUM_PLAIN : CHECKSUM_BAD;
    if (!stream->keys)
        return CHECKSUM_UNCHECKED;
    uint64_t use = (uint64_t)packet->sequence << 32 | packet->key;
    if (recent_ids_has(&stream->spent_keys, use))
        return CHECKSUM_KEYED;
    if (!key_window_take(stream->keys, packet->key))
        return CHECKSUM_BAD;
    recent_ids_add(&stream->spent_keys, use, heap);
    return CHECKSUM_KEYED;
}

static void tell(struct transcript *transcript, const struct transcript_entry *entry)
{
    transcript->totals.malformed += entry->malformed;
    if (transcript->listen)
        transcript->listen(transcript->context, entry);
}

static void tell_message(void *context, const uint8_t *bytes, size_t size)
{
    struct transcript *transcript = context;
    struct transcript_entry entry = transcript->entry;
    recent_ids_add(&transcript->stream->finished, entry.sequence, &transcript->held);
    if (!bytes) {
        transcript->totals.malformed++;
        return;
    }
    struct message message;
    struct message_storage storage;
    message_storage_init(&storage, NULL);
    entry.malformed = !message_decode(&message, entry.sender, bytes, size, &storage);
    entry.packet = NULL;
    entry.message = &message;
    entry.size = size;
    transcript->totals.messages[entry.sender]++;
    transcript->totals.unknown_messages += message.type == MESSAGE_UNKNOWN && !entry.malformed;
    tell(transcript, &entry);
    message_storage_release(&storage);
}

static void take_fragment(struct transcript *transcript, const struct fragment *fragment)
{
    struct stream *stream = transcript->stream;
    if (recent_ids_has(&stream->finished, fragment->message))
        return;
    struct inbox *inbox = id_map_remove(&stream->unfinished, fragment->message);
    if (!inbox) {
        inbox = HEAP_NEW(NULL, struct inbox);
        *inbox = (struct inbox){
            {.heap = &transcript->held, .first = fragment->message}, tell_message, transcript};
    }
    transcript->entry.sequence = fragment->message;
    inbox_add(inbox, fragment);
    if (inbox->waiting.first == fragment->message) {
        if (stream->unfinished.count == MOST_UNFINISHED)
            forget_unfinished(stream);
        id_map_put(&stream->unfinished, fragment->message, inbox);
    } else {
        inbox_release(inbox);
        heap_free(inbox);
    }
}

/* Other programs' datagrams can parse by chance, so a connection opens only with one that has a
 * right checksum, or that says something and is keyed. */
static bool could_open(const struct packet *packet)
{
    return packet->flags & PACKET_KEYED ? packet->flags != PACKET_KEYED : packet->key == 0;
}

static void forget_silent(struct transcript *transcript, double now)
{
    struct id_map heard = {0};
    for (size_t i = 0; i < transcript->connections.capacity; i++) {
        struct id_map_slot slot = transcript->connections.slots[i];
        struct connection *connection = slot.value;
        if (connection && now < connection->heard_at + FORGOTTEN_SECONDS)
            id_map_put(&heard, slot.id, connection);
        else
            connection_destroy(connection);
    }
    id_map_release(&transcript->connections);
    transcript->connections = heard;
    transcript->swept_at = now;
}

bool transcript_add(struct transcript *transcript, const struct seen_datagram *datagram)
{
    if (datagram->time >= transcript->swept_at + FORGOTTEN_SECONDS)
        forget_silent(transcript, datagram->time);
    struct packet packet;
    bool parsed = packet_parse(&packet, datagram->bytes, datagram->size);
    struct connection *connection = find(transcript, &datagram->source, &datagram->destination);
    enum sender sender = connection ? FROM_CLIENT : FROM_SERVER;
    if (!connection)
        connection = find(transcript, &datagram->destination, &datagram->source);
    bool sound = parsed && could_open(&packet);
    if (!connection && !sound)
        return true;
    if (!connection)
        sender = guess_sender(&packet, datagram);

    bool handshake = sound && packet.flags == PACKET_CONNECT_REQUEST;
    bool new_seeds = handshake && (!connection || !connection->streams[FROM_SERVER].keys ||
                                   connection->cookie != packet.connect.cookie);
    bool login = sound && packet.flags == PACKET_LOGIN_REQUEST;
    if (!connection || (new_seeds && connection->streams[FROM_SERVER].keys) ||
        ((login || new_seeds) && connection->streams[FROM_SERVER].finished.ring.count > 0))
        connection = open_connection(transcript, datagram, sender);
    if (new_seeds)
        learn_seeds(connection, &packet.connect, &transcript->held);

    connection->heard_at = datagram->time;

    struct transcript_entry *entry = &transcript->entry;
    *entry = (struct transcript_entry){datagram->time, connection->number,   sender,
                                       datagram->size, .malformed = !parsed, .packet = &packet};
    transcript->stream = &connection->streams[sender];
    transcript->totals.packets[sender]++;
    if (parsed) {
        entry->checksum = judge(transcript->stream, &packet, &transcript->held);
        transcript->totals.checksums[entry->checksum]++;
    }
    tell(transcript, entry);

    struct reader fragments = packet.fragments;
    struct fragment fragment;
    while (parsed && entry->checksum != CHECKSUM_BAD && fragment_read(&fragments, &fragment))
        take_fragment(transcript, &fragment);
    return transcript_held_bytes(transcript) <= TRANSCRIPT_MOST_HELD_BYTES;
}
