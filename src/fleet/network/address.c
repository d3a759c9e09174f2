#include "fleet/network/address.h"

#include <arpa/inet.h>
#include <fnmatch.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool address_parse(const char *text, struct server_address *address, struct error *error)
{
    const char *colon = strchr(text, ':');
    if (colon && strchr(colon + 1, ':'))
        return error_input(error, "--server %s: ACE speaks IPv4 only; give HOST or HOST:PORT",
                           text);
    size_t length = colon ? (size_t)(colon - text) : strlen(text);
    char *end = NULL;
    long port = colon ? strtol(colon + 1, &end, 10) : DEFAULT_SERVER_PORT;
    if (length == 0 || length >= sizeof address->host || (end && *end) || port < 1 ||
        port >= UINT16_MAX)
        return error_input(
            error, "--server %s: give HOST or HOST:PORT, with a port from 1 to 65534", text);
    snprintf(address->host, sizeof address->host, "%.*s", (int)length, text);
    address->port = (uint16_t)port;
    return true;
}

bool address_is_loopback(struct in_addr address)
{
    return ntohl(address.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

struct sockaddr_in address_on_loopback(uint16_t port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

/* By the names that Docker, Podman, Kubernetes, LXC and libvirt give them. Any other bridge may
 * well lead to the LAN. */
static bool is_guests_bridge(const char *name)
{
    static const char *const patterns[] = {"docker*",   "br-????????????", "podman*", "cni*",
                                           "lx[cd]br*", "incusbr*",        "virbr*"};
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], name, 0) == 0)
            return true;
    return false;
}

static in_addr_t bits_of(const struct sockaddr *address)
{
    struct sockaddr_in copy;
    memcpy(&copy, address, sizeof copy);
    return copy.sin_addr.s_addr;
}

bool address_is_local_to(struct in_addr address, const struct ifaddrs *interfaces)
{
    for (const struct ifaddrs *at = interfaces; at; at = at->ifa_next) {
        if (!at->ifa_addr || at->ifa_addr->sa_family != AF_INET)
            continue;
        in_addr_t mask = at->ifa_netmask && is_guests_bridge(at->ifa_name)
                             ? bits_of(at->ifa_netmask)
                             : ~(in_addr_t)0;
        if (((bits_of(at->ifa_addr) ^ address.s_addr) & mask) == 0)
            return true;
    }
    return address_is_loopback(address);
}

bool address_is_local(struct in_addr address)
{
    struct ifaddrs *interfaces;
    if (address_is_loopback(address) || getifaddrs(&interfaces) != 0)
        return address_is_loopback(address);
    bool local = address_is_local_to(address, interfaces);
    freeifaddrs(interfaces);
    return local;
}

struct address_text address_text(struct sockaddr_in address)
{
    char host[INET_ADDRSTRLEN];
    struct address_text result;
    snprintf(result.text, sizeof result.text, "%s:%u",
             inet_ntop(AF_INET, &address.sin_addr, host, sizeof host), ntohs(address.sin_port));
    return result;
}

/* False for a name that would have to be looked up. */
static bool read_literal(const struct server_address *address, struct sockaddr_in *resolved)
{
    *resolved = address_on_loopback(address->port);
    return strcasecmp(address->host, "localhost") == 0 ||
           inet_pton(AF_INET, address->host, &resolved->sin_addr) == 1;
}

bool address_check_allowed(const struct server_address *address, bool operates_it,
                           struct error *error)
{
    struct sockaddr_in literal;
    if (operates_it || (read_literal(address, &literal) && address_is_loopback(literal.sin_addr)))
        return true;
    return error_input(error,
                       "%s is not on loopback, and a load test harms a server that does not expect "
                       "it; if the server is yours, add --i-operate-this-server",
                       address->host);
}

bool address_resolve(const struct server_address *address, struct sockaddr_in *resolved,
                     struct error *error)
{
    if (read_literal(address, resolved))
        return true;
    struct addrinfo *found;
    const struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    int problem = getaddrinfo(address->host, NULL, &wanted, &found);
    if (problem)
        return error_input(error, "--server %s: %s", address->host, gai_strerror(problem));
    memcpy(resolved, found->ai_addr, sizeof *resolved);
    resolved->sin_port = htons(address->port);
    freeaddrinfo(found);
    return true;
}
