/* A socket to each client, since ACE knows a session by its source port. */

#include <errno.h>
#include <event2/event.h>
#include <math.h>
#include <stdalign.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "base/heap.h"
#include "fleet/machine.h"
#include "fleet/network/address.h"
#include "fleet/network/network.h"

#define LONGEST_DELAY_SECONDS 3600.0
#define SMALLEST_JUMP_SECONDS 0.05 /* less may be a delay between reading the two clocks */

#define RATE_MEMORY_SECONDS 1.0

/* Without a reading. A live server sends every 2 s. */
#define STALL_SECONDS 3.0

/* In datagrams for each period that an endpoint may wait: batched reading begins above the first
 * rate, and ends below the second. */
#define DENSE_STREAM  0.8
#define SPARSE_STREAM 0.4

/* A share of that period. A batch may be read this much early or late, to share a wake-up with
 * other work. */
#define READING_LEEWAY 0.25

enum {
    BATCH = 16,
    MOST_BATCHES = 64,              /* at a time, so that a flood cannot hold up the loop */
    RECEIVE_BUFFER_BYTES = 2 << 20, /* the kernel may allow less */
};

struct slot {
    struct sockaddr_in source;
    struct iovec vector;
    alignas(struct cmsghdr)
        uint8_t control[CMSG_SPACE(sizeof(struct timespec)) + CMSG_SPACE(sizeof(uint32_t))];
    uint8_t bytes[MAX_DATAGRAM_BYTES];
};

struct udp_network {
    struct network network;
    struct event_base *events;
    struct event *timer;
    struct sockaddr_in server;
    double origin;
    double wall_lead, last_jump; /* of the wall clock, against ours */
    struct mmsghdr headers[BATCH];
    struct slot slots[BATCH];
};

struct endpoint {
    struct udp_network *udp;
    struct receiver receiver;
    int socket;
    struct event *readable; /* pending unless it is gathering */
    bool gathering;
    double patience, last_reading, last_received;
    double rate; /* datagrams a second, of late */
    uint32_t drops;
};

struct event_base *event_loop_create(void)
{
    struct event_config *config = event_config_new();
    if (config)
        event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER | EVENT_BASE_FLAG_NOLOCK |
                                          EVENT_BASE_FLAG_NO_CACHE_TIME);
    struct event_base *events = heap_require(event_base_new_with_config(heap_require(config)));
    event_config_free(config);
    return events;
}

struct timeval event_loop_delay(double seconds)
{
    long microseconds = (long)ceil(CLAMP(seconds, 0, LONGEST_DELAY_SECONDS) * 1e6);
    return (struct timeval){microseconds / 1000000, microseconds % 1000000};
}

static double udp_now(struct network *network)
{
    return machine_now() - ((struct udp_network *)network)->origin;
}

static void prepare_slot(struct udp_network *udp, size_t index)
{
    struct slot *slot = &udp->slots[index];
    slot->vector = (struct iovec){slot->bytes, sizeof slot->bytes};
    udp->headers[index].msg_hdr = (struct msghdr){.msg_name = &slot->source,
                                                  .msg_namelen = sizeof slot->source,
                                                  .msg_iov = &slot->vector,
                                                  .msg_iovlen = 1,
                                                  .msg_control = slot->control,
                                                  .msg_controllen = sizeof slot->control};
}

static void watch_wall_clock(struct udp_network *udp, struct timespec wall, double now)
{
    double lead = (double)wall.tv_sec + (double)wall.tv_nsec / 1e9 - now;
    if (udp->wall_lead != 0 && fabs(lead - udp->wall_lead) >= SMALLEST_JUMP_SECONDS)
        udp->last_jump = lead - udp->wall_lead;
    udp->wall_lead = lead;
}

/* The kernel stamps by the wall clock, so only a datagram's age is taken from it. An age that would
 * put it before the last one or after now was stamped before that clock jumped. */
static double time_of_arrival(const struct endpoint *endpoint, double age, double now)
{
    double as_stamped = now - age;
    double as_jumped = as_stamped + endpoint->udp->last_jump;
    double if_stamped = CLAMP(as_stamped, endpoint->last_received, now);
    double if_jumped = CLAMP(as_jumped, endpoint->last_received, now);
    return fabs(if_jumped - as_jumped) < fabs(if_stamped - as_stamped) ? if_jumped : if_stamped;
}

static void read_control(struct endpoint *endpoint, struct msghdr *header, double now,
                         struct timespec wall, struct datagram *datagram)
{
    for (struct cmsghdr *item = CMSG_FIRSTHDR(header); item; item = CMSG_NXTHDR(header, item)) {
        if (item->cmsg_type == SCM_TIMESTAMPNS) {
            struct timespec stamp;
            memcpy(&stamp, CMSG_DATA(item), sizeof stamp);
            double age =
                (double)(wall.tv_sec - stamp.tv_sec) + (double)(wall.tv_nsec - stamp.tv_nsec) / 1e9;
            datagram->received = time_of_arrival(endpoint, age, now);
        } else if (item->cmsg_type == SO_RXQ_OVFL) {
            uint32_t drops;
            memcpy(&drops, CMSG_DATA(item), sizeof drops);
            datagram->dropped = drops - endpoint->drops;
            endpoint->drops = drops;
        }
    }
    endpoint->last_received = datagram->received;
}

static int receive_batch(struct endpoint *endpoint)
{
    struct udp_network *udp = endpoint->udp;
    int count = recvmmsg(endpoint->socket, udp->headers, BATCH, 0, NULL);
    struct timespec wall;
    clock_gettime(CLOCK_REALTIME, &wall);
    double now = udp_now(&udp->network);
    watch_wall_clock(udp, wall, now);
    for (int i = 0; i < count; i++) {
        struct slot *slot = &udp->slots[i];
        int port = ntohs(slot->source.sin_port) - ntohs(udp->server.sin_port);
        if (slot->source.sin_addr.s_addr == udp->server.sin_addr.s_addr &&
            (port == PORT_FIRST || port == PORT_SECOND)) {
            struct datagram datagram = {port, slot->bytes, udp->headers[i].msg_len, now, 0};
            read_control(endpoint, &udp->headers[i].msg_hdr, now, wall, &datagram);
            endpoint->receiver.receive(endpoint->receiver.context, &datagram, now);
        } else if (endpoint->receiver.stray) {
            endpoint->receiver.stray(endpoint->receiver.context, address_text(slot->source).text,
                                     slot->bytes, udp->headers[i].msg_len);
        }
        prepare_slot(udp, i);
    }
    return count;
}

static void read_all(struct endpoint *endpoint, double now)
{
    int total = 0;
    for (int count = BATCH, batches = 0; count == BATCH && batches < MOST_BATCHES; batches++) {
        count = receive_batch(endpoint);
        total += MAX(count, 0);
    }
    endpoint->rate = (endpoint->rate * RATE_MEMORY_SECONDS + total) /
                     (RATE_MEMORY_SECONDS + now - endpoint->last_reading);
    endpoint->last_reading = now;
}

static void on_readable(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    struct endpoint *endpoint = context;
    read_all(endpoint, udp_now(&endpoint->udp->network));
}

static void udp_read(struct network *network, struct endpoint *endpoint, double now)
{
    (void)network;
    if (now >=
        endpoint->last_reading +
            (endpoint->gathering ? endpoint->patience * (1 - READING_LEEWAY) : STALL_SECONDS))
        read_all(endpoint, now);
}

static double udp_set_patience(struct network *network, struct endpoint *endpoint, double patience)
{
    (void)network;
    bool gathering =
        endpoint->rate * patience > (endpoint->gathering ? SPARSE_STREAM : DENSE_STREAM);
    if (gathering && !endpoint->gathering)
        event_del(endpoint->readable);
    else if (!gathering && endpoint->gathering)
        event_add(endpoint->readable, NULL);
    endpoint->gathering = gathering;
    endpoint->patience = patience;
    return gathering ? endpoint->last_reading + patience * (1 + READING_LEEWAY) : INFINITY;
}

static struct endpoint *udp_open(struct network *network, struct receiver receiver,
                                 struct error *error)
{
    struct udp_network *udp = (struct udp_network *)network;
    struct sockaddr_in local = address_on_loopback(0);
    if (!address_is_loopback(udp->server.sin_addr))
        local.sin_addr.s_addr = htonl(INADDR_ANY);
    int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0 || bind(descriptor, (struct sockaddr *)&local, sizeof local) != 0) {
        error_set(error, EXIT_RUN_FAILED, "cannot open another UDP socket: %s", strerror(errno));
        if (descriptor >= 0)
            close(descriptor);
        return NULL;
    }
    setsockopt(descriptor, SOL_SOCKET, SO_TIMESTAMPNS, &(int){1}, sizeof(int));
    setsockopt(descriptor, SOL_SOCKET, SO_RXQ_OVFL, &(int){1}, sizeof(int));
    setsockopt(descriptor, SOL_SOCKET, SO_RCVBUF, &(int){RECEIVE_BUFFER_BYTES}, sizeof(int));

    struct endpoint *endpoint = HEAP_NEW(NULL, struct endpoint);
    double now = udp_now(network);
    *endpoint =
        (struct endpoint){udp, receiver, descriptor, .last_reading = now, .last_received = now};
    endpoint->readable = heap_require(
        event_new(udp->events, descriptor, EV_READ | EV_PERSIST, on_readable, endpoint));
    event_add(endpoint->readable, NULL);
    return endpoint;
}

/* A send that fails is a lost packet, which the link repairs. */
static void udp_send(struct network *network, struct endpoint *endpoint, enum server_port port,
                     const uint8_t *bytes, size_t size)
{
    struct sockaddr_in to = ((struct udp_network *)network)->server;
    to.sin_port = htons((uint16_t)(ntohs(to.sin_port) + port));
    sendto(endpoint->socket, bytes, size, 0, (struct sockaddr *)&to, sizeof to);
}

static void udp_close(struct network *network, struct endpoint *endpoint)
{
    (void)network;
    event_free(endpoint->readable);
    close(endpoint->socket);
    heap_free(endpoint);
}

static void on_time(evutil_socket_t socket, short what, void *context)
{
    (void)socket;
    (void)what;
    (void)context;
}

static void udp_wait(struct network *network, double until)
{
    struct udp_network *udp = (struct udp_network *)network;
    struct timeval delay = event_loop_delay(until - udp_now(network));
    evtimer_add(udp->timer, &delay);
    event_base_loop(udp->events, EVLOOP_ONCE);
}

static void udp_destroy(struct network *network)
{
    event_free(((struct udp_network *)network)->timer);
    heap_free(network);
}

struct network *udp_network_create(struct event_base *events, struct sockaddr_in server,
                                   double origin)
{
    struct udp_network *udp = HEAP_NEW(NULL, struct udp_network);
    udp->network = (struct network){udp_now,          udp_open,  udp_send, udp_read,
                                    udp_set_patience, udp_close, udp_wait, udp_destroy};
    udp->events = events;
    udp->timer = heap_require(evtimer_new(events, on_time, NULL));
    udp->server = server;
    udp->origin = origin;
    for (size_t i = 0; i < BATCH; i++)
        prepare_slot(udp, i);
    return &udp->network;
}
