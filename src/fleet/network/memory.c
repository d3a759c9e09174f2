/* Virtual time: the stand-in in this process, and a clock that jumps to whatever is due next. */

#include <event2/event.h>
#include <math.h>

#include "base/id_map.h"
#include "fleet/network/network.h"
#include "fleet/network/transit.h"
#include "standin/standin.h"

#define ONE_WAY_SECONDS    0.0005
#define EVENT_LOOP_SECONDS 1.0

struct memory_network {
    struct network network;
    struct event_base *events;
    struct standin *standin;
    double now, standin_due, event_loop_due;
    struct timer_heap transit;
    struct id_map endpoints;
    uint64_t last_peer;
};

struct endpoint {
    uint64_t peer;
    struct receiver receiver;
};

static double memory_now(struct network *network)
{
    return ((struct memory_network *)network)->now;
}

static struct endpoint *memory_open(struct network *network, struct receiver receiver,
                                    struct error *error)
{
    (void)error;
    struct memory_network *memory = (struct memory_network *)network;
    struct endpoint *endpoint = HEAP_NEW(NULL, struct endpoint);
    *endpoint = (struct endpoint){++memory->last_peer, receiver};
    id_map_put(&memory->endpoints, endpoint->peer, endpoint);
    return endpoint;
}

/* There are no system calls to save. */
static void memory_read(struct network *network, struct endpoint *endpoint, double now)
{
    (void)network;
    (void)endpoint;
    (void)now;
}

static double memory_set_patience(struct network *network, struct endpoint *endpoint,
                                  double patience)
{
    (void)network;
    (void)endpoint;
    (void)patience;
    return INFINITY;
}

static void memory_close(struct network *network, struct endpoint *endpoint)
{
    heap_free(id_map_remove(&((struct memory_network *)network)->endpoints, endpoint->peer));
}

static void memory_send(struct network *network, struct endpoint *endpoint, enum server_port port,
                        const uint8_t *bytes, size_t size)
{
    struct memory_network *memory = (struct memory_network *)network;
    struct delayed_datagram heading = {.endpoint = endpoint->peer, true, port, .size = size};
    transit_post(&memory->transit, &heading, bytes, memory->now + ONE_WAY_SECONDS);
}

static void standin_send(void *context, uint64_t peer, enum server_port port, const uint8_t *bytes,
                         size_t size)
{
    struct memory_network *memory = context;
    struct delayed_datagram heading = {.endpoint = peer, false, port, .size = size};
    transit_post(&memory->transit, &heading, bytes, memory->now + ONE_WAY_SECONDS);
}

/* True if a client got it. */
static bool deliver(struct memory_network *memory, const struct delayed_datagram *delayed)
{
    if (delayed->to_server) {
        standin_receive(memory->standin, delayed->endpoint, delayed->port, delayed->bytes,
                        delayed->size, memory->now);
        memory->standin_due = memory->now;
        return false;
    }
    struct endpoint *endpoint = id_map_find(&memory->endpoints, delayed->endpoint);
    struct datagram datagram = {delayed->port, delayed->bytes, delayed->size, memory->now, 0};
    if (endpoint)
        endpoint->receiver.receive(endpoint->receiver.context, &datagram, memory->now);
    return endpoint != NULL;
}

static void memory_wait(struct network *network, double until)
{
    struct memory_network *memory = (struct memory_network *)network;
    if (memory->now >= memory->event_loop_due) {
        memory->event_loop_due = memory->now + EVENT_LOOP_SECONDS;
        event_base_loop(memory->events, EVLOOP_NONBLOCK);
    }
    for (bool delivered = false; !delivered && memory->now < until;) {
        double next = fmin(memory->standin_due, timer_heap_next_time(&memory->transit));
        memory->now = fmax(memory->now, fmin(until, next));
        for (struct delayed_datagram *delayed;
             (delayed = transit_take(&memory->transit, memory->now));) {
            delivered |= deliver(memory, delayed);
            heap_free(delayed);
        }
        if (memory->now >= memory->standin_due)
            memory->standin_due = standin_advance(memory->standin, memory->now);
    }
}

static void memory_destroy(struct network *network)
{
    struct memory_network *memory = (struct memory_network *)network;
    standin_destroy(memory->standin);
    transit_release(&memory->transit);
    id_map_release(&memory->endpoints);
    heap_free(memory);
}

struct network *memory_network_create(struct event_base *events, struct standin_options options,
                                      struct error *error)
{
    struct memory_network *memory = HEAP_NEW(NULL, struct memory_network);
    memory->network =
        (struct network){memory_now,          memory_open,  memory_send, memory_read,
                         memory_set_patience, memory_close, memory_wait, memory_destroy};
    memory->events = events;
    options.context = memory;
    options.send = standin_send;
    memory->standin = standin_create(&options, 0, error);
    if (memory->standin)
        return &memory->network;
    heap_free(memory);
    return NULL;
}
