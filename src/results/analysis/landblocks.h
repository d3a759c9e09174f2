/* What a survey comes to. */
#pragma once

#include "results/analysis/verdict.h"
#include "results/store/record.h"

enum landblock_order {
    WORST_FIRST, /* the broken, then by tick, then by arrival; last those not visited */
    SLOWEST_ARRIVAL_FIRST,
};

/* A sorted copy of the record's landblocks, for heap_free. */
struct landblock_result *landblocks_sorted(const struct record *record, enum landblock_order order);

struct landblock_counts {
    size_t entered, broken, not_visited;
    size_t not_timed; /* of the entered, though they were chosen for it */
};

struct landblock_counts landblocks_count(const struct record *record);

/* It fails if one is broken, and passes only if every one was entered, and timed if it was to be.
 */
struct verdict landblocks_judge(const struct record *record);
