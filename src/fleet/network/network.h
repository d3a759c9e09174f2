/*
 * Time and datagrams, as a worker sees them. There are three kinds: UDP on the real clock, the
 * stand-in in memory on a virtual clock, and either of those with loss and delay added.
 */
#pragma once

#include <netinet/in.h>

#include "base/error.h"
#include "protocol/port.h"

struct endpoint;
struct event_base;
struct standin_options;

struct datagram {
    enum server_port port;
    const uint8_t *bytes;
    size_t size;
    double received;
    uint32_t dropped; /* by the kernel since the last one, because the socket was full */
};

/* It is called only from `wait` and `read`, and must not open or close an endpoint. */
struct receiver {
    void *context;
    void (*receive)(void *context, const struct datagram *datagram, double now);
    /* For one that is not from the server's two ports. `source` is ADDRESS:PORT. May be NULL. */
    void (*stray)(void *context, const char *source, const uint8_t *bytes, size_t size);
};

struct network {
    double (*now)(struct network *network);

    /* A new source port. NULL if there is none to be had. */
    struct endpoint *(*open)(struct network *network, struct receiver receiver,
                             struct error *error);
    void (*send)(struct network *network, struct endpoint *endpoint, enum server_port port,
                 const uint8_t *bytes, size_t size);

    /*
     * A dense stream of datagrams need not wake its client for each: it may gather for `patience`
     * seconds, and be read when the client is awake anyway. Receive times stay exact. `read`
     * delivers what has gathered for about that long, and `set_patience` returns when it must next
     * be called, which is never while `wait` delivers. After a stall `read` delivers in any case,
     * so that nothing times out with its answer lying in the socket.
     */
    void (*read)(struct network *network, struct endpoint *endpoint, double now);
    double (*set_patience)(struct network *network, struct endpoint *endpoint, double patience);

    void (*close)(struct network *network, struct endpoint *endpoint);

    /* Delivers what has arrived, and serves the event loop. Returns at that time or sooner. */
    void (*wait)(struct network *network, double until);

    /* Every endpoint must be closed. */
    void (*destroy)(struct network *network);
};

/* Its clock reads 0 at `origin`, a time of machine_now. */
struct network *udp_network_create(struct event_base *events, struct sockaddr_in server,
                                   double origin);

/* Fills in the options' own `send`. NULL if the stand-in cannot be made. */
struct network *memory_network_create(struct event_base *events, struct standin_options options,
                                      struct error *error);

/* Takes over `inner`. Each datagram, either way, is lost with that chance or else held for
 * delay +- jitter seconds. */
struct network *impaired_network_create(struct network *inner, double loss, double delay,
                                        double jitter, uint64_t seed);

/* An event loop whose timers are good to well under a millisecond. It never returns NULL. */
struct event_base *event_loop_create(void);

/* For evtimer_add; a negative time is none. */
struct timeval event_loop_delay(double seconds);
