/* The stand-in on real UDP, on loopback only. */
#pragma once

#include "standin/standin.h"

struct listener {
    int sockets[2]; /* by enum server_port */
    uint16_t port;
};

/* Binds a port and the next; 0 finds a free pair. */
bool listener_open(struct listener *listener, uint16_t port, struct error *error);
void listener_close(struct listener *listener);

/* Serves until SIGTERM, or SIGINT unless that is being ignored. Fills in the options' callbacks. */
bool listener_serve(struct listener *listener, struct standin_options options, struct error *error);
