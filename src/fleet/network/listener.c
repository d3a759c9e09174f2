#include "fleet/network/listener.h"

#include <errno.h>
#include <event2/event.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "fleet/machine.h"
#include "fleet/network/address.h"
#include "fleet/network/network.h"

/* A stand-in that is busy for this share of this many seconds is the bottleneck, and the latencies
 * then measure it. */
#define LIMIT_SHARE   0.9
#define LIMIT_SECONDS 5.0

enum {
    PAIR_TRIES = 50,
    BATCH = 32,
    BUFFER_BYTES = 4 << 20,
    MOST_READS = 512, /* between passes */
};

struct service {
    struct listener *listener;
    struct standin *standin;
    struct event *timer;
    double origin;

    /* What a pass has to say goes out in few system calls. */
    struct outgoing_batch {
        unsigned count;
        struct mmsghdr headers[BATCH];
        struct outgoing_slot {
            struct sockaddr_in to;
            struct iovec vector;
            uint8_t bytes[MAX_DATAGRAM_BYTES];
        } slots[BATCH];
    } batches[2];

    double busy_seconds, busy_since;
    bool was_the_limit;
};

/* -1 on failure, with errno set. */
static int bind_loopback(uint16_t *port)
{
    struct sockaddr_in address = address_on_loopback(*port);
    socklen_t size = sizeof address;
    int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0)
        return -1;
    if (bind(descriptor, (struct sockaddr *)&address, size) != 0 ||
        getsockname(descriptor, (struct sockaddr *)&address, &size) != 0) {
        close(descriptor);
        return -1;
    }
    setsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &(int){BUFFER_BYTES}, sizeof(int));
    *port = ntohs(address.sin_port);
    return descriptor;
}

bool listener_open(struct listener *listener, uint16_t port, struct error *error)
{
    for (int tries = port ? 1 : PAIR_TRIES; tries > 0; tries--) {
        listener->port = port;
        listener->sockets[PORT_FIRST] = bind_loopback(&listener->port);
        if (listener->sockets[PORT_FIRST] < 0)
            break;
        uint16_t second = (uint16_t)(listener->port + 1);
        listener->sockets[PORT_SECOND] = second ? bind_loopback(&second) : -1;
        if (listener->sockets[PORT_SECOND] >= 0)
            return true;
        close(listener->sockets[PORT_FIRST]);
    }
    return error_run(error, "cannot listen on UDP ports %u and %u of 127.0.0.1 (%s); try others",
                     listener->port, listener->port + 1, strerror(errno));
}

void listener_close(struct listener *listener)
{
    close(listener->sockets[PORT_FIRST]);
    close(listener->sockets[PORT_SECOND]);
}

/* One that fails is a lost packet. */
static void send_batch(struct service *service, enum server_port port)
{
    struct outgoing_batch *batch = &service->batches[port];
    for (unsigned done = 0; done < batch->count;) {
        int sent = sendmmsg(service->listener->sockets[port], batch->headers + done,
                            batch->count - done, 0);
        done += MAX(sent, 1);
    }
    batch->count = 0;
}

static void send_to_peer(void *context, uint64_t peer, enum server_port port, const uint8_t *bytes,
                         size_t size)
{
    struct service *service = context;
    struct outgoing_batch *batch = &service->batches[port];
    struct outgoing_slot *slot = &batch->slots[batch->count];
    slot->to = address_on_loopback((uint16_t)peer);
    slot->to.sin_addr.s_addr = htonl((uint32_t)(peer >> 16));
    slot->vector = (struct iovec){memcpy(slot->bytes, bytes, size), size};
    batch->headers[batch->count].msg_hdr = (struct msghdr){.msg_name = &slot->to,
                                                           .msg_namelen = sizeof slot->to,
                                                           .msg_iov = &slot->vector,
                                                           .msg_iovlen = 1};
    if (++batch->count == BATCH)
        send_batch(service, port);
}

static struct standin_usage measure(void *context)
{
    (void)context;
    struct process_usage usage = {0};
    machine_process_usage(getpid(), &usage);
    return (struct standin_usage){usage.cpu_seconds, (int64_t)usage.resident_bytes};
}

static void read_port(struct service *service, int socket)
{
    enum server_port port = socket == service->listener->sockets[PORT_SECOND];
    double now = machine_now() - service->origin;
    for (int reads = 0; reads < MOST_READS; reads++) {
        uint8_t bytes[MAX_DATAGRAM_BYTES];
        struct sockaddr_in from = {0};
        socklen_t from_size = sizeof from;
        ssize_t size =
            recvfrom(socket, bytes, sizeof bytes, 0, (struct sockaddr *)&from, &from_size);
        if (size < 0)
            return;
        uint64_t peer = (uint64_t)ntohl(from.sin_addr.s_addr) << 16 | ntohs(from.sin_port);
        standin_receive(service->standin, peer, port, bytes, (size_t)size, now);
    }
}

/* Measured by the clock rather than by CPU time: a stand-in that is kept off the processor is just
 * as much a bottleneck. */
static void note_busy(struct service *service, double began, double now)
{
    service->busy_seconds += now - began;
    double span = now - service->busy_since;
    if (span < LIMIT_SECONDS)
        return;
    bool is_the_limit = service->busy_seconds > LIMIT_SHARE * span;
    if (is_the_limit && !service->was_the_limit)
        fprintf(stderr,
                "portalstorm: the stand-in is the limit: it was busy for %.1f of the last %.1f s; "
                "run fewer clients, or spread them out\n",
                service->busy_seconds, span);
    service->was_the_limit = is_the_limit;
    service->busy_seconds = 0;
    service->busy_since = now;
}

static void on_event(evutil_socket_t socket, short what, void *context)
{
    struct service *service = context;
    double began = machine_now() - service->origin;
    if (what & EV_READ)
        read_port(service, socket);
    double due = standin_advance(service->standin, machine_now() - service->origin);
    send_batch(service, PORT_FIRST);
    send_batch(service, PORT_SECOND);
    double now = machine_now() - service->origin;
    note_busy(service, began, now);
    struct timeval delay = event_loop_delay(due - now);
    evtimer_add(service->timer, &delay);
}

static void on_signal(evutil_socket_t number, short what, void *events)
{
    (void)number;
    (void)what;
    event_base_loopbreak(events);
}

bool listener_serve(struct listener *listener, struct standin_options options, struct error *error)
{
    struct service service = {listener, .origin = machine_now()};
    options.context = &service;
    options.send = send_to_peer;
    options.measure = measure;
    service.standin = standin_create(&options, 0, error);
    if (!service.standin)
        return false;

    struct event_base *events = event_loop_create();
    service.timer = heap_require(evtimer_new(events, on_event, &service));
    struct event *watched[] = {
        event_new(events, listener->sockets[PORT_FIRST], EV_READ | EV_PERSIST, on_event, &service),
        event_new(events, listener->sockets[PORT_SECOND], EV_READ | EV_PERSIST, on_event, &service),
        evsignal_new(events, SIGTERM, on_signal, events),
        evsignal_new(events, SIGINT, on_signal, events),
    };
    bool interruptible = signal(SIGINT, SIG_IGN) != SIG_IGN;
    for (size_t i = 0; i < COUNT_OF(watched) - !interruptible; i++)
        event_add(heap_require(watched[i]), NULL);
    event_base_dispatch(events);

    for (size_t i = 0; i < COUNT_OF(watched); i++)
        event_free(watched[i]);
    event_free(service.timer);
    event_base_free(events);
    standin_destroy(service.standin);
    return true;
}
