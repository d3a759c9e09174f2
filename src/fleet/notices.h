/* Lets each trouble be told once, however many clients meet it and however often. */
#pragma once

#include "base/array.h"

enum {
    NOTICES_PER_KIND = 100 /* a server can make up any number of different ones */
};

struct notice {
    uint64_t kind, detail; /* hashes */
};

/* All zero is empty. */
struct notices {
    ARRAY(struct notice) told;
};

enum notice_verdict {
    NOTICE_OLD, /* or past the limit */
    NOTICE_NEW,
    NOTICE_LAST, /* new, and no more of its kind will be */
};

enum notice_verdict notices_add(struct notices *notices, const char *kind, const char *detail);
void notices_release(struct notices *notices);
