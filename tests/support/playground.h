/* A stand-in and some logins joined in memory, on a virtual clock. Each player notes what it hears,
 * and does by itself only what every client must: answer a teleport with LoginComplete. */
#pragma once

#include "base/array.h"
#include "base/random.h"
#include "client/login.h"
#include "standin/standin.h"

#define PLAYGROUND_ADMIN "operator"

/* A message, as far as tests ask about it. */
struct heard {
    double time;
    enum message_type type;
    uint32_t guid; /* that it is about */
    uint32_t code; /* an error, a state, or a forward command; of a move order, its type */
    struct position position;
    float speed;
    char name[48];
};

struct player {
    struct playground *ground;
    uint64_t peer;
    struct login *login;
    struct ledger ledger;
    bool deaf, mute, second_port_shut, lingers_in_portal_space;

    int events[LOGIN_EVENT_FAILED + 1];
    struct login_failure failure;
    uint32_t guid;
    struct position position;
    bool awaits_destination;
    ARRAY(struct heard) heard;
    char text[2048]; /* the last that came */
};

struct datagram {
    struct player *player;
    bool to_server;
    enum server_port port;
    size_t size;
    uint8_t bytes[MAX_DATAGRAM_BYTES];
};

struct playground {
    struct login_data data;
    struct standin *server;
    double now, loss;
    struct random random;
    uint64_t digest; /* of all that the server has sent */
    ARRAY(struct player *) players;
    ARRAY(struct datagram) flying;
};

/* Fills in the callbacks and the Admin. */
struct playground *playground_create(struct standin_options options);

/* Also checks that every player's ledger is back at zero. */
void playground_destroy(struct playground *ground);
void playground_run(struct playground *ground, double seconds);

/* Each makes a new socket. Joining goes all the way into the world, under the account's name. */
struct player *player_connect(struct playground *ground, const char *account, const char *password,
                              const char *character);
struct player *player_join(struct playground *ground, const char *account);

/* Runs until that event or a failure, and says which it was. */
bool player_await(struct player *player, enum login_event_type type);

/* Creates the character if need be. */
bool player_enter(struct player *player);

/* Each then runs for a moment, so that the answer is in. */
void player_do(struct player *player, const struct message *message);
void player_say(struct player *player, const char *format, ...) PRINTF_LIKE(2);
void player_move(struct player *player, struct position position);

/* Of what was heard since the last player_forget. A GUID of 0 matches any. */
size_t player_count(const struct player *player, enum message_type type, uint32_t guid);
struct heard player_last(const struct player *player, enum message_type type, uint32_t guid);
struct heard player_nearest(const struct player *player, const char *name); /* its create */
void player_forget(struct player *player);
