/*
 * The landblocks that the server holds in memory because of the survey. ACE loads the eight
 * neighbours with each landblock that is no dungeon, and unloads one five minutes after the last
 * player left it and its neighbours.
 */
#pragma once

#include "base/array.h"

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

/* How many would be loaded if a visitor went there now. */
size_t loaded_set_size_with(struct loaded_set *set, uint16_t landblock, bool is_dungeon,
                            double now);

bool loaded_set_holds(const struct loaded_set *set, uint16_t landblock, double now);
void loaded_set_release(struct loaded_set *set);
