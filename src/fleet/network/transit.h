/* Datagrams on their way, in the order of their arrival. */
#pragma once

#include "base/timer_heap.h"
#include "protocol/port.h"

struct delayed_datagram {
    struct timer arrival; /* first, so that its address is the whole struct's */
    uint64_t endpoint;
    bool to_server;
    enum server_port port;
    uint32_t dropped;
    size_t size;
    uint8_t bytes[];
};

/* Copies the heading and the bytes. */
void transit_post(struct timer_heap *transit, const struct delayed_datagram *heading,
                  const uint8_t *bytes, double arrival);

/* The next that has arrived, for heap_free; or NULL. */
struct delayed_datagram *transit_take(struct timer_heap *transit, double now);

void transit_release(struct timer_heap *transit);
