/* A results database. recorder.h writes a run into it, and record.h reads one back. */
#pragma once

#include "base/error.h"

enum store_mode {
    STORE_EXISTING,
    STORE_CREATE, /* makes the file if it is missing or empty */
};

struct store;

/*
 * Brings an older schema up to date, and takes the runs whose process is gone as interrupted.
 * NULL if the file cannot be opened, is damaged, or belongs to another program or a newer
 * portalstorm; it is then left as it was.
 *
 * Any number of processes can share a file. Each opens it once, and after it has forked.
 */
struct store *store_open(const char *path, enum store_mode mode, struct error *error);

/* NULL is allowed. */
void store_close(struct store *store);

const char *store_path(const struct store *store);
