/* What went wrong with a database, in words that say what to do about it. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "results/store/store_local.h"

static void describe_failure(struct store *store)
{
    struct error *error = &store->error;
    int cause = sqlite3_system_errno(store->database);
    const char *message = sqlite3_errmsg(store->database);
    int code = sqlite3_errcode(store->database);
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause == ENOSPC)
        code = SQLITE_FULL;
    switch (code) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
        error_set(error, EXIT_RUN_FAILED,
                  "another program kept it locked for %d s; end that program's transaction",
                  LOCK_WAIT_SECONDS);
        break;
    case SQLITE_FULL:
        error_set(error, EXIT_RUN_FAILED,
                  "the disk is full; free some space, then see portalstorm prune --help");
        break;
    case SQLITE_IOERR:
    case SQLITE_NOMEM:
        error_set(error, EXIT_RUN_FAILED, "%s (%s); check the disk, its space and any quota",
                  message, strerror(cause));
        break;
    case SQLITE_NOTADB:
        error_set(error, EXIT_BAD_INPUT, "this is not a database; name another file with --db");
        break;
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
        error_set(error, EXIT_BAD_INPUT, "%s; the file and its folder must be writable", message);
        break;
    default:
        error_set(error, EXIT_BAD_INPUT, "it is damaged (%s); sqlite3's .recover may save it",
                  message);
    }
}

void store_fail(struct store *store)
{
    if (!store->failed)
        describe_failure(store);
    store->failed = true;
}

void store_refuse(struct store *store, const char *why)
{
    if (!store->failed)
        error_set(&store->error, EXIT_BAD_INPUT, "%s", why);
    store->failed = true;
}

void store_fail_damaged(struct store *store, const char *what)
{
    char why[200];
    snprintf(why, sizeof why, "it is damaged (%s makes no sense); restore it from a copy", what);
    store_refuse(store, why);
}
