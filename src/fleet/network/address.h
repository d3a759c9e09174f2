/* Where the server is, and the guard against aiming at somebody else's. */
#pragma once

#include <ifaddrs.h>
#include <netinet/in.h>

#include "base/error.h"

enum {
    DEFAULT_SERVER_PORT = 9000
};

struct server_address {
    char host[256];
    uint16_t port;
};

/* HOST[:PORT]. These two send nothing, not even a query for a name. */
bool address_parse(const char *text, struct server_address *address, struct error *error);
bool address_check_allowed(const struct server_address *address, bool operates_it,
                           struct error *error);

bool address_resolve(const struct server_address *address, struct sockaddr_in *resolved,
                     struct error *error);

bool address_is_loopback(struct in_addr address);
struct sockaddr_in address_on_loopback(uint16_t port);

/* Whether a server there runs on this machine's processors: the address is one of its own, or lies
 * on a bridge to its containers or virtual machines. */
bool address_is_local(struct in_addr address);
bool address_is_local_to(struct in_addr address, const struct ifaddrs *interfaces);

struct address_text {
    char text[sizeof "255.255.255.255:65535"];
};

struct address_text address_text(struct sockaddr_in address);
