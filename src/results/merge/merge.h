/* Joins the shards of one run into a run that reads like any other. */
#pragma once

#include "results/store/catalogue.h"

struct merge;

/*
 * Reads each database's newest shard, and any others of the same run that lie beside it. NULL if
 * one cannot be read, belongs to another run, is there twice or is still running.
 */
struct merge *merge_create(char *const *paths, size_t count, struct error *error);

/* Close the store that was written to first, in case it is one of those that were read. NULL is
 * allowed. */
void merge_destroy(struct merge *merge);

/* Stores and judges the merged run. False if the store cannot be written, or already has a run that
 * was merged from as many of these shards. `now` is Unix time. */
bool merge_write(struct merge *merge, struct store *store, int64_t now, int64_t *run_id,
                 struct error *error);

/* Whether a run was merged, to the end, from at least so many shards of the run that `shard` is of.
 */
bool merge_holds(const struct run *run, const struct run_description *shard, size_t count);

/* What the shards differ in, short of being different runs; NULL past the last. The merged run has
 * these as events. */
const char *merge_remark(const struct merge *merge, size_t index);
