/* Scripts, the tables that choose them, and particle emitters. */
#pragma once

#include "assets/cache.h"
#include "dat/effects.h"

/* Its steps are in order of time. */
const struct dat_script *script_acquire(struct assets *assets, uint32_t id);
const struct dat_script_table *script_table_acquire(struct assets *assets, uint32_t id);
const struct dat_emitter *emitter_acquire(struct assets *assets, uint32_t id);

/* The effect's first script that is made for at least this intensity, or 0. */
uint32_t script_table_choose(const struct dat_script_table *table, uint32_t effect,
                             float intensity);
