/* The inside of a merge. */
#pragma once

#include "results/merge/merge.h"
#include "results/store/record.h"
#include "results/store/recorder.h"

/* One shard. */
struct piece {
    struct store *store;
    struct record record; /* with its intervals and steps */
    struct shard shard;   /* as the merged run will have it */
    double shift;         /* whole seconds, from its time to the merged run's */
};

struct merge {
    struct arena arena;
    ARRAY(struct store *) stores;
    ARRAY(struct piece) pieces; /* by number; at least one */
    ARRAY(const char *) remarks;
    const char *other_server; /* the remark on a shard with another --server; or NULL */
    double duration;
};

/* gather.c: which runs are merged. */
bool pieces_gather(struct merge *merge, char *const *paths, size_t count, struct error *error);
bool pieces_are_new_to(const struct merge *merge, struct store *store, struct error *error);

/* align.c: sets each piece's shift and clock_behind, and the duration. */
void pieces_align(struct merge *merge);

/* identity.c: what the merged run says of itself. */
struct run_description pieces_describe(struct merge *merge);
void pieces_compare(struct merge *merge); /* makes the remarks */

/* sums.c */
bool pieces_record_counters(const struct merge *merge, struct recorder *recorder,
                            struct error *error);

static inline const struct run_description *piece_description(const struct piece *piece)
{
    return &piece->record.run.description;
}
