/* Counters are declared once, in counters.def; the ledger, database and reports read that table. */
#pragma once

#include "base/common.h"

enum counter {
#define COUNTER(constant, ...) COUNTER_##constant,
#include "metrics/counters.def"
#undef COUNTER
    COUNTER_COUNT
};

enum counter_kind {
    KIND_LEVEL, /* how many there are now */
    KIND_TOTAL, /* how many there have been */
};

enum counter_scope {
    SCOPE_CLIENT, /* in each client's ledger */
    SCOPE_GENERATOR,
    SCOPE_SERVER,
};

enum counter_trait {
    LEAKS = 1,           /* a leak shows as a trend in it */
    OF_MACHINE = 2,      /* differs between runs of one seed, even in virtual time */
    OUTLIVES_LOGOFF = 4, /* every other level of a client is zero after logoff */
    OF_DRAWING = 8,      /* measured only in a client that draws */
    OF_FRAME = 16,       /* measured only from a connection's first frame on */
    OF_CHECKPOINT = 32,  /* measured only from a client's first checkpoint on */
};

struct counter_info {
    const char *name;
    const char *unit;
    enum counter_kind kind;
    enum counter_scope scope;
    unsigned traits;
    const char *description;
};

extern const struct counter_info counter_table[COUNTER_COUNT];

/* COUNTER_COUNT if there is no such name. */
enum counter counter_find(const char *name);
