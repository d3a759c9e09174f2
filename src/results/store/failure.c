/* What went wrong with a database, in words that say what to do about it. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "results/store/store_local.h"

static int last_errno(sqlite3_file *file)
{
    int cause = 0;
    if (file && file->pMethods)
        file->pMethods->xFileControl(file, SQLITE_FCNTL_LAST_ERRNO, &cause);
    return cause;
}

/* The connection keeps no errno of a failed commit, but its log or its file does. 0 if none has. */
static int system_cause(sqlite3 *database)
{
    sqlite3_file *log = NULL;
    sqlite3_file *file = NULL;
    int cause = sqlite3_system_errno(database);
    if (cause != 0 || sqlite3_errcode(database) != SQLITE_IOERR)
        return cause;
    sqlite3_file_control(database, "main", SQLITE_FCNTL_JOURNAL_POINTER, (void *)&log);
    sqlite3_file_control(database, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    cause = last_errno(log);
    return cause != 0 ? cause : last_errno(file);
}

static void describe_failure(struct store *store)
{
    struct error *error = &store->error;
    int cause = system_cause(store->database);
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
        if (cause == EFBIG)
            error_set(error, EXIT_RUN_FAILED,
                      "it has reached the limit on a file's size; raise that, as with ulimit -f");
        else
            error_set(error, EXIT_RUN_FAILED, "%s; check the disk, its space and any quota",
                      cause != 0 ? strerror(cause) : message);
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
