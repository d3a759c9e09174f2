/* Messages to start from. */
#pragma once

#include "protocol/message.h"
#include "worldgen/world.h"

enum {
    SPECIMEN_EFFECT = 0x8A /* LevelUp, which the world's creatures can play */
};

/* One of that type with every optional field given and something in every list. */
struct message specimen_of(enum message_type type);

/* The CreateObject of one of the world's classes. */
struct message specimen_create(const struct weenie *weenie, uint32_t guid,
                               struct position position);

/* The world's first class of that kind. */
const struct weenie *specimen_weenie(const struct world *world, enum weenie_kind kind);

/* Writes the message, reads it back, and compares every listed field. Returns the size. */
size_t assert_message_survives(const struct message *message);
