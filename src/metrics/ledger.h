/*
 * What one owner holds and has done. Each part of a client counts a resource where it takes it and
 * where it gives it back, and allocates from the ledger's heap. All zero is a new ledger.
 */
#pragma once

#include "base/heap.h"
#include "metrics/counters.h"

struct ledger {
    struct heap heap;
    int64_t values[COUNTER_COUNT];
};

static inline void ledger_add(struct ledger *ledger, enum counter counter, int64_t change)
{
    ledger->values[counter] += change;
}

static inline void ledger_set(struct ledger *ledger, enum counter counter, int64_t value)
{
    ledger->values[counter] = value;
}

static inline int64_t ledger_get(const struct ledger *ledger, enum counter counter)
{
    return counter == COUNTER_MEMORY_HEAP_BYTES ? ledger->heap.bytes : ledger->values[counter];
}

/* Of a client's ledger, as it is recorded: NaN for a counter that it does not measure. */
double ledger_reading(const struct ledger *ledger, enum counter counter);

/* The first level that should be zero after logoff and is not, or COUNTER_COUNT. */
enum counter ledger_residue(const struct ledger *ledger);
