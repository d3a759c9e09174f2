#include "fleet/live/http.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/listener.h>
#include <string.h>

#include "base/array.h"
#include "fleet/live/address.h"
#include "fleet/network/network.h"

#define TICK_SECONDS 0.1

enum {
    ANSWERS_A_TICK = 3, /* one page wants a little over 2 */
    ACCEPTS_A_TICK = 8,
    MOST_CONNECTIONS = 128,
    SILENCE_SECONDS = 10, /* after which a connection is closed */
    MOST_HEADER_BYTES = 16384,
    HTTP_FORBIDDEN = 403,
};

static const char *const fixed_headers[][2] = {
    {"Cache-Control", "no-store"},
    {"Content-Security-Policy", "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
                                "form-action 'none'; frame-ancestors 'none'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
};

struct http {
    struct server_address address;
    struct http_handler handler;
    struct evhttp *server;
    struct evconnlistener *listener; /* the server's */
    struct event *tick;
    int answers, accepts; /* in this tick */
    ARRAY(struct bufferevent *) streams;
    ARRAY(struct evhttp_request *) waiting; /* at most one for each stream, the oldest first */
};

static void answer(struct http *http, struct evhttp_request *request)
{
    http->answers++;
    const char *host = evhttp_find_header(evhttp_request_get_input_headers(request), "Host");
    if (!live_address_admits(&http->address, host)) {
        evhttp_send_error(request, HTTP_FORBIDDEN, "Use the address that --live was given");
        return;
    }
    const char *path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
    struct http_answer answer = http->handler.answer(http->handler.context, path ? path : "");
    if (!answer.body) {
        evhttp_send_error(request, HTTP_NOTFOUND, NULL);
        return;
    }
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    for (size_t i = 0; i < COUNT_OF(fixed_headers); i++)
        evhttp_add_header(headers, fixed_headers[i][0], fixed_headers[i][1]);
    evhttp_add_header(headers, "Content-Type", answer.type);
    if (evhttp_request_get_command(request) != EVHTTP_REQ_HEAD)
        evbuffer_add(evhttp_request_get_output_buffer(request), answer.body, answer.size);
    evhttp_send_reply(request, HTTP_OK, "OK", NULL);
}

static void on_request(struct evhttp_request *request, void *context)
{
    struct http *http = context;
    if (http->answers < ANSWERS_A_TICK)
        answer(http, request);
    else
        ARRAY_PUSH(NULL, &http->waiting, request);
}

/* libevent tells nobody that a connection has ended, so each stream is held until it has lost its
 * callbacks. */
static struct bufferevent *on_accept(struct event_base *events, void *context)
{
    struct http *http = context;
    struct bufferevent *stream =
        heap_require(bufferevent_socket_new(events, -1, BEV_OPT_CLOSE_ON_FREE));
    bufferevent_setwatermark(stream, EV_READ, 0, (size_t)2 * MOST_HEADER_BYTES);
    bufferevent_incref(stream);
    ARRAY_PUSH(NULL, &http->streams, stream);
    if (++http->accepts == ACCEPTS_A_TICK || http->streams.count == MOST_CONNECTIONS)
        evconnlistener_disable(http->listener);
    return stream;
}

/* Such as for want of descriptors. The next tick tries again. */
static void on_accept_error(struct evconnlistener *listener, void *unused)
{
    (void)unused;
    evconnlistener_disable(listener);
}

static void release_ended_streams(struct http *http)
{
    for (size_t i = http->streams.count; i-- > 0;) {
        bufferevent_event_cb on_event;
        bufferevent_getcb(http->streams.items[i], NULL, NULL, &on_event, NULL);
        if (!on_event) {
            bufferevent_decref(http->streams.items[i]);
            ARRAY_SWAP_REMOVE(&http->streams, i);
        }
    }
}

static void answer_waiting(struct http *http, size_t most)
{
    size_t count = MIN(http->waiting.count, most);
    for (size_t i = 0; i < http->waiting.count; i++) {
        if (i < count)
            answer(http, http->waiting.items[i]);
        else
            http->waiting.items[i - count] = http->waiting.items[i];
    }
    http->waiting.count -= count;
}

static void on_tick(evutil_socket_t unused, short what, void *context)
{
    (void)unused;
    (void)what;
    struct http *http = context;
    http->answers = http->accepts = 0;
    answer_waiting(http, ANSWERS_A_TICK);
    release_ended_streams(http);
    if (http->streams.count < MOST_CONNECTIONS && http->waiting.count < MOST_CONNECTIONS)
        evconnlistener_enable(http->listener);
}

static struct evconnlistener *listen_on(struct event_base *events, struct server_address *address,
                                        struct error *error)
{
    struct sockaddr_in bound;
    socklen_t size = sizeof bound;
    if (!address_resolve(address, &bound, error)) {
        error_set(error, EXIT_BAD_INPUT, "--live: %s is no name or address of this machine",
                  address->host);
        return NULL;
    }
    struct evconnlistener *listener = evconnlistener_new_bind(
        events, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE,
        MOST_CONNECTIONS, (struct sockaddr *)&bound, sizeof bound);
    if (!listener)
        error_set(
            error, EXIT_BAD_INPUT,
            "--live cannot listen on port %u of %s (%s); give another, or 0 for any free port",
            address->port, address->host, strerror(errno));
    else if (getsockname(evconnlistener_get_fd(listener), (struct sockaddr *)&bound, &size) == 0)
        address->port = ntohs(bound.sin_port);
    return listener;
}

struct http *http_open(struct event_base *events, struct server_address *address,
                       struct http_handler handler, struct error *error)
{
    struct evconnlistener *listener = listen_on(events, address, error);
    if (!listener)
        return NULL;
    struct http *http = HEAP_NEW(NULL, struct http);
    *http = (struct http){.address = *address,
                          .handler = handler,
                          .server = heap_require(evhttp_new(events)),
                          .listener = listener,
                          .tick = heap_require(event_new(events, -1, EV_PERSIST, on_tick, http))};
    evhttp_set_allowed_methods(http->server, EVHTTP_REQ_GET | EVHTTP_REQ_HEAD);
    evhttp_set_max_headers_size(http->server, MOST_HEADER_BYTES);
    evhttp_set_max_body_size(http->server, 0);
    evhttp_set_timeout(http->server, SILENCE_SECONDS);
    evhttp_set_bevcb(http->server, on_accept, http);
    evhttp_set_gencb(http->server, on_request, http);
    heap_require(evhttp_bind_listener(http->server, listener));
    evconnlistener_set_error_cb(listener, on_accept_error);
    struct timeval period = event_loop_delay(TICK_SECONDS);
    event_add(http->tick, &period);
    return http;
}

void http_close(struct http *http)
{
    if (!http)
        return;
    answer_waiting(http, SIZE_MAX); /* which frees those whose connection has gone */
    event_free(http->tick);
    evhttp_free(http->server);
    release_ended_streams(http);
    ARRAY_RELEASE(&http->streams);
    ARRAY_RELEASE(&http->waiting);
    heap_free(http);
}
