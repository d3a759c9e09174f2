/*
 * The landblocks that the server holds in memory because of the survey. ACE loads the eight
 * neighbours with each landblock that is no dungeon, and unloads one five minutes after the last
 * player left it and its neighbours.
 */
#pragma once

#include "base/array.h"

/* With the two heartbeats that it takes ACE to notice. */
#define LOADED_SET_KEPT_SECONDS 310.0

struct loaded_landblock {
    uint16_t landblock;
    double until;
};

/* All zero is empty. */
struct loaded_set {
    ARRAY(struct loaded_landblock) entries;
};

/* A visitor is there now. */
void loaded_set_touch(struct loaded_set *set, uint16_t landblock, bool is_dungeon, double now);

/* Forgets those that are unloaded by now, and counts the rest. */
size_t loaded_set_size(struct loaded_set *set, double now);

/* How many a visit there would add. */
size_t loaded_set_missing(const struct loaded_set *set, uint16_t landblock, bool is_dungeon);

bool loaded_set_holds(const struct loaded_set *set, uint16_t landblock, double now);
void loaded_set_release(struct loaded_set *set);
