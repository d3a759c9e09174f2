/* A worse network than the one that there is. */

#include <math.h>

#include "base/id_map.h"
#include "base/random.h"
#include "fleet/network/network.h"
#include "fleet/network/transit.h"

struct impaired_network {
    struct network network;
    struct network *inner;
    double loss, delay, jitter;
    struct random random;
    struct timer_heap transit;
    struct id_map endpoints;
    uint64_t last_id;
};

struct endpoint {
    struct impaired_network *impaired;
    uint64_t id;
    struct endpoint *inner;
    struct receiver receiver;
    uint32_t dropped; /* by the kernel, and not yet passed on */
};

static double impaired_now(struct network *network)
{
    struct network *inner = ((struct impaired_network *)network)->inner;
    return inner->now(inner);
}

/* False if it is lost. */
static bool post(struct impaired_network *impaired, const struct delayed_datagram *heading,
                 const uint8_t *bytes, double start)
{
    if (random_unit(&impaired->random) < impaired->loss)
        return false;
    double delay =
        impaired->delay + random_between(&impaired->random, -impaired->jitter, impaired->jitter);
    transit_post(&impaired->transit, heading, bytes, start + fmax(delay, 0));
    return true;
}

static void receive_inner(void *context, const struct datagram *datagram, double now)
{
    (void)now;
    struct endpoint *endpoint = context;
    endpoint->dropped += datagram->dropped;
    struct delayed_datagram heading = {
        .endpoint = endpoint->id, false, datagram->port, endpoint->dropped, datagram->size};
    if (post(endpoint->impaired, &heading, datagram->bytes, datagram->received))
        endpoint->dropped = 0;
}

static void pass_on_stray(void *context, const char *source, const uint8_t *bytes, size_t size)
{
    const struct receiver *receiver = &((struct endpoint *)context)->receiver;
    if (receiver->stray)
        receiver->stray(receiver->context, source, bytes, size);
}

static struct endpoint *impaired_open(struct network *network, struct receiver receiver,
                                      struct error *error)
{
    struct impaired_network *impaired = (struct impaired_network *)network;
    struct endpoint *endpoint = HEAP_NEW(NULL, struct endpoint);
    *endpoint = (struct endpoint){impaired, ++impaired->last_id, .receiver = receiver};
    endpoint->inner = impaired->inner->open(
        impaired->inner, (struct receiver){endpoint, receive_inner, pass_on_stray}, error);
    if (!endpoint->inner) {
        heap_free(endpoint);
        return NULL;
    }
    id_map_put(&impaired->endpoints, endpoint->id, endpoint);
    return endpoint;
}

static void impaired_read(struct network *network, struct endpoint *endpoint, double now)
{
    struct network *inner = ((struct impaired_network *)network)->inner;
    inner->read(inner, endpoint->inner, now);
}

static double impaired_set_patience(struct network *network, struct endpoint *endpoint,
                                    double patience)
{
    struct network *inner = ((struct impaired_network *)network)->inner;
    return inner->set_patience(inner, endpoint->inner, patience);
}

static void impaired_close(struct network *network, struct endpoint *endpoint)
{
    struct impaired_network *impaired = (struct impaired_network *)network;
    impaired->inner->close(impaired->inner, endpoint->inner);
    heap_free(id_map_remove(&impaired->endpoints, endpoint->id));
}

static void impaired_send(struct network *network, struct endpoint *endpoint, enum server_port port,
                          const uint8_t *bytes, size_t size)
{
    struct delayed_datagram heading = {.endpoint = endpoint->id, true, port, .size = size};
    post((struct impaired_network *)network, &heading, bytes, impaired_now(network));
}

static void impaired_wait(struct network *network, double until)
{
    struct impaired_network *impaired = (struct impaired_network *)network;
    struct network *inner = impaired->inner;
    inner->wait(inner, fmin(until, timer_heap_next_time(&impaired->transit)));
    double now = inner->now(inner);
    for (struct delayed_datagram *delayed; (delayed = transit_take(&impaired->transit, now));) {
        struct endpoint *endpoint = id_map_find(&impaired->endpoints, delayed->endpoint);
        struct datagram datagram = {delayed->port, delayed->bytes, delayed->size,
                                    delayed->arrival.time, delayed->dropped};
        if (endpoint && delayed->to_server)
            inner->send(inner, endpoint->inner, delayed->port, delayed->bytes, delayed->size);
        else if (endpoint)
            endpoint->receiver.receive(endpoint->receiver.context, &datagram, now);
        heap_free(delayed);
    }
}

static void impaired_destroy(struct network *network)
{
    struct impaired_network *impaired = (struct impaired_network *)network;
    impaired->inner->destroy(impaired->inner);
    transit_release(&impaired->transit);
    id_map_release(&impaired->endpoints);
    heap_free(impaired);
}

struct network *impaired_network_create(struct network *inner, double loss, double delay,
                                        double jitter, uint64_t seed)
{
    struct impaired_network *impaired = HEAP_NEW(NULL, struct impaired_network);
    *impaired = (struct impaired_network){{impaired_now, impaired_open, impaired_send,
                                           impaired_read, impaired_set_patience, impaired_close,
                                           impaired_wait, impaired_destroy},
                                          inner,
                                          loss,
                                          delay,
                                          jitter,
                                          .random = {seed}};
    return &impaired->network;
}
