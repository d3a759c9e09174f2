/* Datagrams on their way, in the order of their arrival. */
#pragma once

#include "base/agenda.h"
#include "protocol/port.h"

struct parcel {
    struct appointment arrival; /* first, so that one is the other */
    uint64_t endpoint;
    bool to_server;
    enum server_port port;
    uint32_t dropped;
    size_t size;
    uint8_t bytes[];
};

/* Copies the heading and the bytes. */
void transit_post(struct agenda *transit, const struct parcel *heading, const uint8_t *bytes,
                  double arrival);

/* The next that has arrived, for heap_free; or NULL. */
struct parcel *transit_take(struct agenda *transit, double now);

void transit_release(struct agenda *transit);
