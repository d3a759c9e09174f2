/*
 * One worker's prepared assets, which are immutable and shared by its clients.
 *
 * Each NOUN_acquire returns an asset with one more reference, for asset_release. It returns NULL
 * for id 0, and for a record that is missing or damaged, which is counted and reported once. An
 * asset keeps alive every asset that it points to.
 */
#pragma once

#include "dat/files.h"
#include "metrics/ledger.h"

struct assets;

enum {
    ASSETS_IDLE_BUDGET_BYTES = 64 << 20
};

/*
 * Assets that nothing in use refers to are kept up to the budget, and the longest unused go first.
 * The ledger gets the assets.* counters; it and the files must outlive the cache. NULL if the files
 * have no usable Region.
 */
struct assets *assets_create(const struct dat_files *files, struct ledger *ledger,
                             size_t idle_budget_bytes, struct error *error);

/* Everything must have been released: what was not stays in assets.live. NULL is allowed. */
void assets_destroy(struct assets *assets);

const struct dat_region *assets_region(const struct assets *assets);

/* Takes the oldest report of a record that had a fault. False if there is none. */
bool assets_next_problem(struct assets *assets, struct error *problem);

/* Both take any asset, or NULL. */
void asset_retain(const void *asset);
void asset_release(const void *asset);
