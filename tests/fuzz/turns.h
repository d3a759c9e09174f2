/*
 * A conversation, as the input of a target that takes messages.
 *
 *   turn    a piece of: u8 pause | u8 deed | message
 *
 * The message is said, the deed is done (what that means is up to the target), and the pause
 * passes.
 */
#pragma once

#include "fuzz/fuzz.h"
#include "protocol/message.h"

enum {
    PAUSE_MOMENT = 10, /* hundredths of a second, */
    PAUSE_LONG = 255,  /* but for this one, which outlasts every short timer */
};

struct turn {
    double seconds;
    uint8_t deed;
    const uint8_t *message;
    size_t size;
};

/* Start one as {.input = reader, .sender = who speaks}. */
struct turns {
    struct reader input;
    enum sender sender;
    struct piece piece;
    double elapsed;
    size_t malformed;
};

void turn_write(struct writer *input, uint8_t pause, uint8_t deed, const struct message *message);

/* False at the end. It also checks that a message that decodes is written back the same. */
bool turn_next(struct turns *turns, struct turn *turn);
