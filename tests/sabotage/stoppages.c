/* The harms that hold the server or the generator up, or end one of them. */
#include <event2/event.h>
#include <signal.h>
#include <unistd.h>

#include "base/array.h"
#include "fleet/network/network.h"
#include "fleet/network/transit.h"
#include "sabotage/saboteur.h"
#include "standin/standin.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
WRAPPED(standin_receive);
WRAPPED(standin_advance);
WRAPPED(memory_network_create);

/* Each run's worker is a new process, and so has these afresh. */
static struct timer_heap unread_by_server, unread_by_clients;
static struct network real;
static struct event_base *worker_events;
static bool struck, stalling;

/* The time, from `now` on, at which the server next runs. */
static double thaw(double now)
{
    if (saboteur_is_at(HARM_KILL_SERVER, now))
        return INFINITY;
    return saboteur_is_at(HARM_FREEZE_SERVER, now)
               ? fmax(now, saboteur_orders()->moment + saboteur_orders()->seconds)
               : now;
}

void __wrap_standin_receive(struct standin *server, uint64_t peer, enum server_port port,
                            const uint8_t *datagram, size_t size, double now)
{
    double read_at =
        saboteur_is_at(HARM_SLOW_SERVER, now) ? now + saboteur_orders()->seconds : thaw(now);
    if (read_at <= now)
        __real_standin_receive(server, peer, port, datagram, size, now);
    else if (isfinite(read_at))
        transit_post(&unread_by_server,
                     &(struct delayed_datagram){.endpoint = peer, true, port, .size = size},
                     datagram, read_at);
}

double __wrap_standin_advance(struct standin *server, double now)
{
    if (thaw(now) > now)
        return thaw(now);
    for (struct delayed_datagram *delayed; (delayed = transit_take(&unread_by_server, now));) {
        __real_standin_receive(server, delayed->endpoint, delayed->port, delayed->bytes,
                               delayed->size, now);
        heap_free(delayed);
    }
    return fmin(__real_standin_advance(server, now), timer_heap_next_time(&unread_by_server));
}

/* What arrives while the worker is stalled waits, as in a socket, with its time of arrival. */
static ARRAY(struct receiver) receivers;

static void receive_or_keep(void *context, const struct datagram *datagram, double now)
{
    size_t index = (size_t)(uintptr_t)context;
    struct delayed_datagram heading = {
        .endpoint = index, false, datagram->port, .size = datagram->size};
    if (stalling)
        transit_post(&unread_by_clients, &heading, datagram->bytes, datagram->received);
    else
        receivers.items[index].receive(receivers.items[index].context, datagram, now);
}

static struct endpoint *open_endpoint(struct network *network, struct receiver receiver,
                                      struct error *error)
{
    ARRAY_PUSH(NULL, &receivers, receiver);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): an index, since the array moves */
    void *index = (void *)(uintptr_t)(receivers.count - 1);
    return real.open(network, (struct receiver){.context = index, .receive = receive_or_keep},
                     error);
}

static void stall(struct network *network, double until)
{
    stalling = true;
    while (real.now(network) < until)
        real.wait(network, until);
    stalling = false;
    for (struct delayed_datagram *delayed;
         (delayed = transit_take(&unread_by_clients, INFINITY));) {
        struct receiver *receiver = &receivers.items[delayed->endpoint];
        receiver->receive(receiver->context,
                          &(struct datagram){delayed->port, delayed->bytes, delayed->size,
                                             delayed->arrival.time, 0},
                          until);
        heap_free(delayed);
    }
}

static void wait_and_strike(struct network *network, double until)
{
    double now = real.now(network);
    if (saboteur_is_at(HARM_STARVE_GENERATOR, now) && (!struck || saboteur_orders()->repeats) &&
        until > now) {
        struck = true;
        stall(network, now + saboteur_orders()->seconds);
        return;
    }
    if (saboteur_is_at(HARM_CUT_SHORT, now) && !struck) {
        struck = true;
        kill(saboteur_orders()->signal ? getppid() : getpid(),
             saboteur_orders()->signal ? saboteur_orders()->signal : SIGKILL);
        /* For the order to stop, which a virtual clock would outrun. */
        event_base_loop(worker_events, EVLOOP_ONCE);
    }
    real.wait(network, until);
}

struct network *__wrap_memory_network_create(struct event_base *events,
                                             struct standin_options options, struct error *error)
{
    struct network *network = __real_memory_network_create(events, options, error);
    if (!network)
        return NULL;
    real = *network;
    worker_events = events;
    network->open = open_endpoint;
    network->wait = wait_and_strike;
    return network;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
