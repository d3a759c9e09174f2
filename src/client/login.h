/*
 * One connection to a server, from LoginRequest to Disconnect: the handshake, character select,
 * and the carrying of messages in the world. It lives as long as its socket: to try again after a
 * failure, make a new login on a new socket.
 *
 *   CONNECTING -> SELECTING <-> CREATING, DELETING
 *                 SELECTING  -> ENTERING -> IN_WORLD -> LOGGING_OFF -> SELECTING
 *   any state  -> CLOSED, by login_disconnect or after LOGIN_EVENT_FAILED
 *
 * Most calls only queue what they have to say, and login_flush sends it. A handler may call
 * anything here but login_receive, login_flush and login_destroy.
 */
#pragma once

#include "base/error.h"
#include "client/login_data.h"
#include "metrics/ledger.h"
#include "protocol/link.h"
#include "protocol/message.h"
#include "protocol/port.h"

/* After a Disconnect, keep the socket open this long and leave the account alone. */
#define LOGIN_LINGER_SECONDS 3.0

/* A live server acks every 2 s. */
#define LOGIN_SILENCE_SECONDS 20.0

enum {
    LOGIN_NAME_BYTES = 64,
    LOGIN_NAME_ATTEMPTS = 8,
    LOGIN_MAX_CHARACTERS = 32,
};

enum login_state {
    LOGIN_CONNECTING,
    LOGIN_SELECTING,
    LOGIN_CREATING,
    LOGIN_DELETING,
    LOGIN_ENTERING,
    LOGIN_IN_WORLD,
    LOGIN_LOGGING_OFF,
    LOGIN_CLOSED,
};

enum login_cause {
    LOGIN_SERVER_SILENT,
    LOGIN_SECOND_PORT_SILENT,
    LOGIN_SERVER_FULL, /* or closed, or still starting */
    LOGIN_SERVER_CLOSING,
    LOGIN_WRONG_PASSWORD,
    LOGIN_NO_ACCOUNT,
    LOGIN_ACCOUNT_IN_USE,
    LOGIN_BANNED,
    LOGIN_BOOTED,
    LOGIN_DAT_MISMATCH,
    LOGIN_CHARACTER_REFUSED, /* creating, deleting or entering */
    LOGIN_TIMED_OUT,         /* the server is there, and left a request unanswered */
    LOGIN_CONNECTION_LOST,
    LOGIN_OTHER_ADDRESS, /* the answers come from somewhere else than the server's address */
    LOGIN_UNHEARD,       /* the server goes on sending, and takes nothing from us */

    /* For which a client gives its connection up: */
    LOGIN_STUCK_IN_PORTAL,
    LOGIN_NO_LANDBLOCK,
    LOGIN_GENERATOR_STALLED,
    LOGIN_CLOCK_DRIFT, /* the server logged it off for that */
};

struct login_failure {
    enum login_cause cause;
    enum login_state state; /* in which it happened */
    bool retry_may_help;    /* from a new socket, after LOGIN_LINGER_SECONDS */
    struct error error;
    double heard_seconds; /* as login_heard_seconds */
};

enum login_event_type {
    LOGIN_EVENT_LOGGED_IN,  /* at character select, with the roster filled and the DATs accepted */
    LOGIN_EVENT_CREATED,    /* at character select again */
    LOGIN_EVENT_DELETED,    /* at character select again */
    LOGIN_EVENT_MESSAGE,    /* each known message of the world, in the server's order */
    LOGIN_EVENT_LOGGED_OFF, /* at character select again; the server may do this unasked */
    LOGIN_EVENT_FAILED,     /* closed, with a Disconnect sent where one can help */
};

/* Valid until the handler returns. */
struct login_event {
    enum login_event_type type;
    double time; /* when the datagram that caused it was received, or the time-out noticed */
    const struct message *message;       /* LOGIN_EVENT_MESSAGE */
    const struct login_failure *failure; /* LOGIN_EVENT_FAILED */
};

struct login_character {
    uint32_t guid;
    char name[LOGIN_NAME_BYTES]; /* without a staff character's "+" */
    bool staff;
    bool ours; /* it has the name in the options, or one of that name's fallbacks */
};

/* What the server has said at character select. Characters that are being deleted are left out. */
struct login_roster {
    char world[LOGIN_NAME_BYTES];
    int32_t players_online, session_limit;
    double clock_ahead; /* seconds: the server's clock less ours, as the handshake showed it */
    size_t character_count;
    struct login_character characters[LOGIN_MAX_CHARACTERS];
};

typedef void message_logger(void *context, enum message_type type, const uint8_t *bytes,
                            size_t size);

/* The text is copied; `data` and `ledger` must outlive the login. */
struct login_options {
    const char *account;   /* ASCII, up to 50 characters */
    const char *password;  /* ASCII, 1 to 127 characters */
    const char *character; /* letters and spaces */
    const struct login_data *data;
    struct ledger *ledger; /* gets the net.* counters, and is charged until login_destroy */
    uint64_t seed;         /* for a new character's looks */
    void *context;
    void (*send)(void *context, enum server_port port, const uint8_t *datagram, size_t size);
    void (*handle)(void *context, const struct login_event *event);
    /* The login skipped a packet or a message. The same problem always has the same text. May be
     * NULL. */
    void (*skipped)(void *context, const char *kind, const char *detail);
    message_logger *logged; /* each message of either direction; may be NULL */
    enum build build;       /* of a new character */
};

/* The first flush sends the LoginRequest. */
struct login *login_create(const struct login_options *options, double now);

/* Sends nothing: without login_disconnect first, the client vanishes. NULL is allowed. */
void login_destroy(struct login *login);

/* A datagram from one of the server's ports, received at `now`. */
void login_receive(struct login *login, enum server_port port, const uint8_t *datagram, size_t size,
                   double now);

/* A datagram that came to its socket from elsewhere, which may explain why the server is silent. */
void login_receive_stray(struct login *login, const char *source, const uint8_t *datagram,
                         size_t size);

/* Sends what is queued or due, and notices time-outs. Call it after any other call here (once for a
 * batch of them), and again at the time that it returns, which is INFINITY once closed. */
double login_flush(struct login *login, double now);

enum login_state login_state(const struct login *login);
const struct login_roster *login_roster(const struct login *login);

/* The seconds from the server's first answer until its last acknowledgement of our packets. */
double login_heard_seconds(const struct login *login);

/* The server's last TimeSync. */
struct clock_reading login_clock_reading(const struct login *login);

/* The name that a new character tries at that attempt. The first is `wanted` itself; the rest are
 * fallback names, which depend only on `wanted`. */
void login_name_for_attempt(char name[LOGIN_NAME_BYTES], const char *wanted, unsigned attempt);

/* Whether that is `wanted` or one of its fallback names, with or without a staff character's
 * "+". */
bool login_name_matches(const char *name, const char *wanted);

/* The character to play, or NULL if it has yet to be created. */
const struct login_character *login_own_character(const struct login *login);

/* These three need LOGIN_SELECTING, and do nothing otherwise. Entering needs our own character. */
void login_create_character(struct login *login, double now);
void login_delete_character(struct login *login, uint32_t guid, double now);
void login_enter_world(struct login *login, double now);

/* Numbers it if it is a game action. Does nothing outside LOGIN_IN_WORLD, which begins with the
 * first LOGIN_EVENT_MESSAGE. */
void login_send(struct login *login, const struct message *message);

/* Needs LOGIN_IN_WORLD. Messages of the world keep coming until LOGIN_EVENT_LOGGED_OFF. */
void login_log_off(struct login *login, double now);

/* Sends a Disconnect at once, from any state, and closes. No event follows. */
void login_disconnect(struct login *login, double now);
