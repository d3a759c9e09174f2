/* The stored form of one moment's counters: a JSON array, in the order of the file's slots. */
#pragma once

#include "base/writer.h"
#include "metrics/counters.h"
#include "results/store/store_local.h"

enum {
    MOST_COUNTER_SLOTS = 4096
};

struct slots {
    size_t count;
    uint16_t counter[MOST_COUNTER_SLOTS]; /* COUNTER_COUNT for one that this program lacks */
};

/* Gives a slot to each counter that the file has not met. Needs a writing transaction. */
void slots_declare(struct store *store);

void slots_load(struct store *store, struct slots *slots);

/* Replaces the writer's content by the array, and returns its text. NaN is "not measured". */
const char *slots_encode(const struct slots *slots, const double values[COUNTER_COUNT],
                         struct writer *out);

/* From the current row. Anything but an array of numbers and nulls is damage. */
void slots_read(struct store *store, const struct slots *slots, sqlite3_stmt *query, int column,
                double values[COUNTER_COUNT]);
