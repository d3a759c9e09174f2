/* The stored form of one moment's counters: a JSON array, in the order of the file's counter_kind
 * table. */
#pragma once

#include "base/writer.h"
#include "metrics/counters.h"
#include "results/store/store_local.h"

enum {
    MOST_STORED_COUNTERS = 4096
};

struct counter_order {
    size_t count;
    uint16_t counter[MOST_STORED_COUNTERS]; /* COUNTER_COUNT for one that this program lacks */
};

/* Gives an index to each counter that the file has not met. Needs a writing transaction. */
void counter_order_declare(struct store *store);

void counter_order_load(struct store *store, struct counter_order *counter_order);

/* Replaces the writer's content by the array, and returns its text. NaN is "not measured". */
const char *counter_array_encode(const struct counter_order *counter_order,
                                 const double values[COUNTER_COUNT], struct writer *out);

/* From the current row. Anything but an array of numbers and nulls is damage. */
void counter_array_read(struct store *store, const struct counter_order *counter_order,
                        sqlite3_stmt *query, int column, double values[COUNTER_COUNT]);
