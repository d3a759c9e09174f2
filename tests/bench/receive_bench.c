/*
 * What it costs to receive, check and decode a crowd's packets, beside a bare loop that only takes
 * the same packets from as many sockets. The sender's time is left out.
 */
#include <event2/event.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "fleet/machine.h"
#include "fleet/network/address.h"
#include "fleet/network/listener.h"
#include "fleet/network/network.h"
#include "protocol/link.h"
#include "protocol/message.h"

enum {
    CLIENTS = 300,
    ROUNDS = 40,
    PACKETS_A_ROUND = 10, /* what ACE sends one of that crowd in a tenth of a second */
    MESSAGES_A_PACKET = 3,
};

struct bench;

struct peer {
    struct bench *bench;
    struct link *server_end, *client_end;
    struct endpoint *endpoint;
    int bare_socket;
    struct sockaddr_in address, bare_address;
};

struct bench {
    struct ledger ledger;
    struct listener server;
    struct network *network;
    int bare_poll;
    struct peer peers[CLIENTS];
    size_t sent, received, bare_received, decoded;
    double now;
};

static void send_to_both(void *context, const uint8_t *datagram, size_t size)
{
    struct peer *peer = context;
    const struct sockaddr_in *both[] = {&peer->address, &peer->bare_address};
    for (size_t i = 0; i < COUNT_OF(both); i++)
        sendto(peer->bench->server.sockets[PORT_SECOND], datagram, size, 0,
               (const struct sockaddr *)both[i], sizeof *both[i]);
    peer->bench->sent++;
}

static void decode(void *context, const uint8_t *bytes, size_t size)
{
    struct bench *bench = ((struct peer *)context)->bench;
    struct message message;
    struct message_storage storage;
    message_storage_init(&storage, NULL);
    bench->decoded += message_decode(&message, FROM_SERVER, bytes, size, &storage);
    message_storage_release(&storage);
}

static void receive(void *context, const struct datagram *datagram, double now)
{
    struct peer *peer = context;
    struct packet packet;
    peer->bench->received++;
    if (packet_parse(&packet, datagram->bytes, datagram->size))
        link_receive(peer->client_end, &packet, datagram->bytes, datagram->size, now);
}

static bool peer_init(struct peer *peer, struct bench *bench, struct error *error)
{
    *peer = (struct peer){bench, .bare_address = address_on_loopback(0)};
    struct link_options options = {FROM_SERVER,    {.server_seed = 1, .client_seed = 2},
                                   &bench->ledger, peer,
                                   send_to_both,   decode};
    peer->server_end = link_create(&options, 0);
    options.end = FROM_CLIENT;
    peer->client_end = link_create(&options, 0);

    struct network *network = bench->network;
    peer->endpoint = network->open(network, (struct receiver){peer, receive, NULL}, error);
    if (!peer->endpoint)
        return false;
    uint8_t greeting = 0;
    network->send(network, peer->endpoint, PORT_FIRST, &greeting, 1);
    socklen_t size = sizeof peer->address;
    peer->bare_socket = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    struct epoll_event readable = {EPOLLIN, {.fd = peer->bare_socket}};
    struct sockaddr *bare = (struct sockaddr *)&peer->bare_address;
    return (peer->bare_socket >= 0 &&
            recvfrom(bench->server.sockets[PORT_FIRST], &greeting, 1, 0,
                     (struct sockaddr *)&peer->address, &size) == 1 &&
            bind(peer->bare_socket, bare, size) == 0 &&
            getsockname(peer->bare_socket, bare, &size) == 0 &&
            epoll_ctl(bench->bare_poll, EPOLL_CTL_ADD, peer->bare_socket, &readable) == 0) ||
           error_run(error, "cannot set up a pair of sockets on loopback");
}

static void send_round(struct bench *bench)
{
    uint8_t bytes[128];
    struct writer encoded = writer_into(bytes, sizeof bytes);
    struct message message = {MESSAGE_UPDATE_POSITION,
                              .position = {0x50000001, .position = {0xA9B40025, FRAME_IDENTITY}}};
    message_encode(&message, &encoded);
    for (int packet = 0; packet < PACKETS_A_ROUND; packet++) {
        bench->now += 0.01;
        for (struct peer *peer = bench->peers; peer < bench->peers + CLIENTS; peer++) {
            for (int i = 0; i < MESSAGES_A_PACKET; i++)
                link_send(peer->server_end, message_queue(message.type), bytes, encoded.size);
            link_flush(peer->server_end, bench->now);
        }
    }
}

static void receive_barely(struct bench *bench)
{
    enum {
        BATCH = 16
    };
    static uint8_t bytes[BATCH][MAX_DATAGRAM_BYTES];
    struct iovec vectors[BATCH];
    struct mmsghdr headers[BATCH];
    for (size_t i = 0; i < BATCH; i++) {
        vectors[i] = (struct iovec){bytes[i], sizeof bytes[i]};
        headers[i].msg_hdr = (struct msghdr){.msg_iov = &vectors[i], .msg_iovlen = 1};
    }
    struct epoll_event ready[CLIENTS];
    for (int count = epoll_wait(bench->bare_poll, ready, CLIENTS, 0); count-- > 0;) {
        int taken = recvmmsg(ready[count].data.fd, headers, BATCH, 0, NULL);
        bench->bare_received += MAX(taken, 0);
    }
}

static bool measure(struct bench *bench, struct error *error)
{
    double ours = 0, bare = 0;
    for (int round = 0; round < ROUNDS; round++) {
        send_round(bench);
        double start = machine_thread_cpu_seconds();
        receive_barely(bench);
        double between = machine_thread_cpu_seconds();
        for (size_t before = SIZE_MAX; bench->received != before;) {
            before = bench->received;
            bench->network->wait(bench->network, 0);
        }
        bare += between - start;
        ours += machine_thread_cpu_seconds() - between;
    }
    if (bench->received != bench->sent || bench->bare_received != bench->sent || !bench->decoded)
        return error_run(error, "of %zu packets, %zu and %zu arrived, with %zu messages",
                         bench->sent, bench->received, bench->bare_received, bench->decoded);
    printf("receive: %zu packets of %.1f messages, to %d sockets\n"
           "  checked and decoded: %.2f us a packet; a bare loop: %.2f us; ratio %.2f\n",
           bench->sent, (double)bench->decoded / (double)bench->sent, CLIENTS,
           ours / (double)bench->sent * 1e6, bare / (double)bench->sent * 1e6, ours / bare);
    return true;
}

int main(void)
{
    static struct bench bench;
    struct error error;
    if (!listener_open(&bench.server, 0, &error))
        return error_report(&error);
    bench.network =
        udp_network_create(event_loop_create(), address_on_loopback(bench.server.port), 0);
    bench.bare_poll = epoll_create1(0);
    for (size_t i = 0; i < CLIENTS; i++)
        if (!peer_init(&bench.peers[i], &bench, &error))
            return error_report(&error);
    return measure(&bench, &error) ? EXIT_PASSED : error_report(&error);
}
