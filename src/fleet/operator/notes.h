/*
 * What the operator and the bots of other shards say to each other, as in-game tells:
 *
 *     portalstorm KIND CLIENT SERIAL GUID PLACE MICROSECONDS SIGNATURE
 *
 * The signature covers the rest and the sender's name, which the server vouches for. So a player
 * who lacks the secret can neither make a note nor use one that reached it.
 */
#pragma once

#include "bot/program.h"
#include "fleet/accounts.h"

enum {
    NOTE_TEXT_BYTES = 160
};

enum note_kind {
    NOTE_ASK,     /* from a bot: prepare me, and move me to `place` if there is one */
    NOTE_HEARD,   /* from the operator: that is in the queue */
    NOTE_ORDERED, /* from the operator: the move has just been ordered */
    NOTE_KIND_COUNT,
};

struct note {
    enum note_kind kind;
    int client;
    uint32_t serial; /* of the client's askings, since one can be repeated */
    uint32_t guid;
    uint32_t place; /* by note_place_code; 0 for none */
    double time;    /* on the bot's clock: when it asked, plus any wait in the queue */
};

/* The same on every machine that has the same world, and never 0. */
uint32_t note_place_code(const struct place *place);

/* A key for one run of one scenario. */
struct secret note_key(const struct secret *secret, const char *resolved_scenario, double start_at);

void note_write(const struct secret *key, const char *sender, const struct note *note,
                char text[NOTE_TEXT_BYTES]);

/* False unless that sender signed it with that key. */
bool note_read(const struct secret *key, const char *sender, const char *text, struct note *note);
