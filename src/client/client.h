/*
 * One whole simulated game client. It owns its connection, object table, physics, effects and
 * renderer, and carries what each of them reports to the others. Its owner wakes it like this:
 *
 *     client_receive(...);            // for each datagram
 *     client_step(client, now, due);
 *     ...                             // whatever a bot wants of it: see controls.h
 *     due = client_flush(client);
 */
#pragma once

#include "assets/cache.h"
#include "client/login.h"
#include "client/objects/liveness.h"
#include "client/rules.h"

struct client;
struct observation;

enum planted_leak {
    LEAK_NONE,
    LEAK_NO_EXPIRY,
    LEAK_APPEND_ONLY_MESHES,
    LEAK_ORPHAN_EFFECTS,
};

/* The assets and the rules are shared, and must outlive the client. */
struct client_settings {
    struct assets *assets;
    const struct client_rules *rules;
    enum liveness_rule liveness;
    enum planted_leak planted_leak;
    uint32_t frame_width, frame_height; /* 0: no drawing */
    const char *ignored_character;      /* a player that is kept out of its table; or NULL */
};

enum timing_outcome {
    TIMING_SUCCEEDED,
    TIMING_REFUSED,    /* failed, in a time that says nothing of how long it takes */
    TIMING_UNANSWERED, /* failed, and would have taken longer */
    TIMING_UNFINISHED, /* its client left; it has not failed, and would have taken longer */
};

struct timing {
    const char *operation;
    enum timing_outcome outcome;
    double seconds;     /* from when it was due */
    double own_seconds; /* of those, the client's own lateness and loading; NaN if not measured */
};

/* None of these may call back into the client. */
struct client_hooks {
    void *context;
    void (*send)(void *context, enum server_port port, const uint8_t *datagram, size_t size);
    void (*timed)(void *context, const struct timing *timing);
    void (*failed)(void *context, const char *cause, const char *detail);
    /* At character select. False disconnects. */
    bool (*admit)(void *context, const struct login_roster *roster);
    /* The connection is over. `failure` is NULL if that was wanted. It is `expected` if it is an
     * ordinary part of logging in, which only calls for another try. */
    void (*closed)(void *context, const struct login_failure *failure, bool expected);
    /* A line from the server itself; or, with a sender, a tell. True if it answers what the owner
     * typed, and so answers no request. May be NULL. */
    bool (*heard)(void *context, const char *sender, const char *text);
    /* The client skipped a packet or a message. This can come very often; the same problem always
     * has the same text. May be NULL. */
    void (*skipped)(void *context, const char *kind, const char *detail);
    /* A player has come into sight. May be NULL. */
    void (*met)(void *context, const char *name);
    /* What it records for the checker, valid during the call. May be NULL. */
    void (*observed)(void *context, const struct observation *observation);
    /* Each message that it sends or receives, as it is on the wire. May be NULL. */
    message_logger *logged;
};

struct credentials {
    char account[51];
    char password[128];
    char character[LOGIN_NAME_BYTES];
    struct character_spec spec;
};

enum client_state {
    CLIENT_OFFLINE,
    CLIENT_LOGGING_IN,
    CLIENT_IN_PORTAL_SPACE,
    CLIENT_IN_WORLD,
    CLIENT_LOGGING_OFF,
};

/* Makes its GL context too, so do it before anything is timed. NULL if that fails. */
struct client *client_create(const struct client_settings *settings,
                             const struct client_hooks *hooks, uint64_t seed, struct error *error);
void client_destroy(struct client *client); /* NULL is allowed */

/* Logs in, makes a character if need be, and enters the world. Needs CLIENT_OFFLINE, a new socket,
 * and a client_step before it. */
void client_connect(struct client *client, const struct credentials *credentials);

/* Finishes what it has asked of the server, logs off and disconnects. */
void client_log_off(struct client *client);

/* Both end the connection at the next flush: with a Disconnect, or without a word. */
void client_disconnect(struct client *client);
void client_vanish(struct client *client);

/* `received` is the kernel's time of the datagram, which ends the operation that it answers. */
void client_receive(struct client *client, enum server_port port, const uint8_t *datagram,
                    size_t size, double received, double now);

/* One that came to its socket from that other address. */
void client_receive_stray(struct client *client, const char *source, const uint8_t *datagram,
                          size_t size);

/* As login_heard_seconds; 0 while offline. */
double client_heard_seconds(const struct client *client);

/* The last TimeSync that came while pings were answered quickly. An overloaded server sends a stale
 * time. */
struct clock_reading client_clock_reading(const struct client *client);

/* Simulates up to `now`. What starts in this waking is timed from `due`, if that was earlier. */
void client_step(struct client *client, double now, double due);

/* Sends what waits, loads a little, and returns when to wake it next. */
double client_flush(struct client *client);

enum client_state client_state(const struct client *client);

static inline bool client_is_embodied(const struct client *client)
{
    enum client_state state = client_state(client);
    return state == CLIENT_IN_WORLD || state == CLIENT_IN_PORTAL_SPACE;
}

struct ledger *client_ledger(struct client *client);

/* When its next ping is due: a frame that ran past that time would show in the figures. */
double client_next_ping(const struct client *client);

/* When it sent the last ping that this connection had answered in time; 0 if there is none. */
double client_last_answered_ping(const struct client *client);

/* Makes the next ping due by `now`. */
void client_hasten_ping(struct client *client, double now);

/* From 1/30 s to 0.2 s. The client's own body keeps its pace. */
void client_set_remote_step(struct client *client, double seconds);

/* Draws its view. False if it has no renderer, or nothing to look at. */
bool client_draw(struct client *client, double now);

/* Appends a larger picture of the same, as a JPEG file. That is no frame in any counter. */
bool client_draw_close_up(struct client *client, double now, struct writer *jpeg);

/* Appends the last frame. False if there is none. */
bool client_write_png(const struct client *client, struct writer *png, struct error *error);
