/*
 * Tells a run that is going from one that was killed. A run holds a lock on one byte of the file,
 * which the kernel drops however its process ends, and which no clock can disturb.
 */
#include <fcntl.h>

#include "results/store/store_local.h"

/* A run's byte is this plus its id, far past any that SQLite locks. */
#define FIRST_BYTE (INT64_C(1) << 40)

enum {
    MARKING_WAIT_MS = 500
};

static struct flock lock_of(int64_t run_id, short type)
{
    off_t byte = FIRST_BYTE + (run_id & (FIRST_BYTE - 1));
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
}

void presence_set(struct store *store, int64_t run_id, bool present)
{
    struct flock lock = lock_of(run_id, present ? F_RDLCK : F_UNLCK);
    fcntl(store->descriptor, F_OFD_SETLK, &lock);
}

/* Where a file system has no such locks, a run's silence is all there is to go by. */
static bool is_gone(const struct store *store, int64_t run_id, bool silent)
{
    struct flock lock = lock_of(run_id, F_WRLCK);
    return fcntl(store->descriptor, F_OFD_GETLK, &lock) == 0 ? lock.l_type == F_UNLCK : silent;
}

/* For readers that have only SQL. It may fail: a full disk or a lock must not stand between a user
 * and the report of the run that it ended. */
static void try_to_mark(struct store *store)
{
    sqlite3_busy_timeout(store->database, MARKING_WAIT_MS);
    for (size_t i = 0; i < store->gone.count; i++)
        query_run(store, "mark_interrupted",
                  VALUES(INTEGER(store->gone.items[i]), TEXT(KILLED_REASON)));
    sqlite3_busy_timeout(store->database, LOCK_WAIT_SECONDS * 1000);
    store->failed = false;
}

void presence_find_gone(struct store *store)
{
    sqlite3_stmt *query = query_start(store, "select_running", NULL);
    while (query_next(store, query))
        if (is_gone(store, sqlite3_column_int64(query, 0), sqlite3_column_int(query, 1)))
            ARRAY_PUSH(NULL, &store->gone, sqlite3_column_int64(query, 0));
    if (!store->failed)
        try_to_mark(store);
}

bool presence_was_gone(const struct store *store, int64_t run_id)
{
    for (size_t i = 0; i < store->gone.count; i++)
        if (store->gone.items[i] == run_id)
            return true;
    return false;
}
