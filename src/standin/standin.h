/*
 * The stand-in: a server for the generated world that behaves as ACE does (docs/stand-in.md). It
 * reads no clock and touches no socket, and the same seed and input give the same output.
 */
#pragma once

#include "protocol/port.h"
#include "worldgen/world.h"

/* The world's name in ServerName, by which a client can tell the stand-in from ACE. */
#define STANDIN_WORLD_NAME "portalstorm stand-in"

/* What the process has used, for the replies to @serverstatus and @serverperformance. */
struct standin_usage {
    double cpu_seconds;
    int64_t resident_bytes;
};

/*
 * A peer is any number that tells one client socket from another. If the bits above the low 16 are
 * its address, as in (address << 16 | port), the count of unique connections is right too.
 */
struct standin_options {
    const struct world *world; /* must outlive the stand-in */
    uint64_t seed;
    uint32_t session_limit;                     /* 0: none */
    const char *admin_account, *admin_password; /* copied; NULL: no Admin */
    void *context;
    /* Must not call back into the stand-in. */
    void (*send)(void *context, uint64_t peer, enum server_port port, const uint8_t *datagram,
                 size_t size);
    struct standin_usage (*measure)(void *context); /* NULL: every figure is zero */
    bool leak_objects; /* a planted leak: no object that leaves the world is freed */
};

/* NULL if the world's DAT files cannot be read. */
struct standin *standin_create(const struct standin_options *options, double now,
                               struct error *error);
void standin_destroy(struct standin *server); /* NULL is allowed */

/* A datagram that arrived at one of the two ports. */
void standin_receive(struct standin *server, uint64_t peer, enum server_port port,
                     const uint8_t *datagram, size_t size, double now);

/* Does all that is due. Call it after receiving (once for a batch), and again at the time that it
 * returns, which is later than `now`, and INFINITY while nothing is left to do. */
double standin_advance(struct standin *server, double now);
