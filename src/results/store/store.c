/* Opens a database: checks whose it is, migrates it, and finds the runs that were killed. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/writer.h"
#include "results/store/store_local.h"

enum {
    APPLICATION_ID = 0x5053746D, /* "PStm" */
    WAL_RETRY_MS = 10,
};

/* A running run holds a lock on byte PRESENCE_BASE + its id, far past any that SQLite locks. */
#define PRESENCE_BASE (INT64_C(1) << 40)

static const char schema_1[] = {
#include "results/store/schema_1.sql.inc"
};

/* Entry N takes a file from version N to N + 1. */
static const char *const migrations[] = {schema_1};
enum {
    SCHEMA_VERSION = COUNT_OF(migrations)
};

static void refuse(struct store *store, const char *why)
{
    error_set(&store->error, EXIT_BAD_INPUT, "%s", why);
    store->failed = true;
}

/* 0 for an empty file. Fails on one that is not ours to touch. */
static int read_version(struct store *store)
{
    int version = 0;
    sqlite3_stmt *query = query_start(store, "identify", NULL);
    while (query_next(store, query)) {
        int application = sqlite3_column_int(query, 0);
        version = sqlite3_column_int(query, 1);
        bool empty = application == 0 && version == 0 && sqlite3_column_int(query, 2) == 0;
        if (!empty && (application != APPLICATION_ID || version < 1))
            refuse(store, "this database belongs to another program; name another file with --db");
        else if (version > SCHEMA_VERSION)
            refuse(store, "a newer portalstorm wrote this database; upgrade, or name another file "
                          "with --db");
    }
    return version;
}

static void run_script(struct store *store, const char *sql)
{
    if (!store->failed && sqlite3_exec(store->database, sql, NULL, NULL, NULL) != SQLITE_OK)
        store_fail(store);
}

static void migrate(struct store *store)
{
    query_run(store, "allow_shrinking", NULL);
    query_run(store, "begin_writing", NULL);
    /* Read again under the lock: another process may have been here first. */
    for (int version = read_version(store); !store->failed && version < SCHEMA_VERSION; version++)
        run_script(store, migrations[version]);
    char stamp[128];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, SCHEMA_VERSION);
    run_script(store, stamp);
    query_run(store, "commit", NULL);
}

/* SQLite does not wait for this lock by itself, and two new runs can both want it. */
static void use_wal(struct store *store)
{
    for (int waited_ms = 0; !store->failed; waited_ms += WAL_RETRY_MS) {
        query_run(store, "use_wal", NULL);
        bool busy = store->failed && sqlite3_errcode(store->database) == SQLITE_BUSY;
        if (!busy || waited_ms >= LOCK_WAIT_SECONDS * 1000)
            return;
        store->failed = false;
        sqlite3_sleep(WAL_RETRY_MS);
    }
}

static struct flock presence_lock(int64_t run_id, short type)
{
    off_t byte = PRESENCE_BASE + (run_id & (PRESENCE_BASE - 1));
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = byte, .l_len = 1};
}

void store_set_presence(struct store *store, int64_t run_id, bool present)
{
    /* Where a file system has no such locks, is_gone cannot ask either, and so says no. */
    struct flock lock = presence_lock(run_id, present ? F_RDLCK : F_UNLCK);
    fcntl(store->presence, F_OFD_SETLK, &lock);
}

static bool is_gone(const struct store *store, int64_t run_id)
{
    struct flock lock = presence_lock(run_id, F_WRLCK);
    return fcntl(store->presence, F_OFD_GETLK, &lock) == 0 && lock.l_type == F_UNLCK;
}

static void mark_killed_runs(struct store *store)
{
    ARRAY(int64_t) killed = {0};
    sqlite3_stmt *query = query_start(store, "select_running", NULL);
    while (query_next(store, query))
        if (is_gone(store, sqlite3_column_int64(query, 0)))
            ARRAY_PUSH(NULL, &killed, sqlite3_column_int64(query, 0));
    if (!store->failed) {
        for (size_t i = 0; i < killed.count; i++)
            query_run(store, "mark_interrupted", VALUES(INTEGER(killed.items[i])));
        /* A full disk must not stand between a user and the report of the run that filled it. */
        store->failed = false;
    }
    ARRAY_RELEASE(&killed);
}

static bool has_log(const char *path)
{
    struct writer name = writer_growing(NULL);
    writer_print(&name, "%s-wal", path);
    bool found = access((const char *)name.data, F_OK) == 0;
    writer_release(&name);
    return found;
}

static bool open_file(struct store *store, enum store_mode mode, struct error *error)
{
    int flags = O_RDONLY | O_CLOEXEC | O_NONBLOCK | (mode == STORE_CREATE ? O_CREAT : 0);
    store->presence = open(store->path, flags, 0644);
    if (store->presence < 0 && errno == ENOENT && mode == STORE_EXISTING)
        return error_input(error,
                           "%s: there is no such database; name one with --db, or make one with "
                           "portalstorm run",
                           store->path);
    struct stat file;
    if (store->presence < 0 || fstat(store->presence, &file) != 0)
        return error_input(error, "%s: %s; name another file with --db", store->path,
                           strerror(errno));
    if (!S_ISREG(file.st_mode))
        return error_input(error, "%s: this is not a plain file; name one with --db", store->path);

    /* With a folder in front, SQLite takes ":memory:" and "file:..." for the names
     * that they are. */
    struct writer name = writer_growing(NULL);
    writer_print(&name, "%s%s", store->path[0] == '/' ? "" : "./", store->path);
    if (sqlite3_open_v2((const char *)name.data, &store->database,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK)
        store_fail(store);
    writer_release(&name);
    return store_end(store, error);
}

static bool adopt(struct store *store, enum store_mode mode, struct error *error)
{
    sqlite3 *database = store->database;
    sqlite3_busy_timeout(database, LOCK_WAIT_SECONDS * 1000);
    sqlite3_db_config(database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    /* Closing a file that we refuse must not fold its owner's log into it. */
    sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log(store->path), NULL);
    int version = read_version(store);
    if (!store->failed && version == 0 && mode == STORE_EXISTING)
        refuse(store, "this database is empty; portalstorm run puts a run in it");
    if (store->failed)
        return store_end(store, error);

    sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    if (version < SCHEMA_VERSION)
        migrate(store);
    if (mode == STORE_CREATE)
        use_wal(store);
    query_run(store, "sync_every_commit", NULL);
    mark_killed_runs(store);
    return store_end(store, error);
}

struct store *store_open(const char *path, enum store_mode mode, struct error *error)
{
    struct store *store = HEAP_NEW(NULL, struct store);
    store->path = heap_copy_text(NULL, path);
    if (open_file(store, mode, error) && adopt(store, mode, error))
        return store;
    store_close(store);
    return NULL;
}

void store_close(struct store *store)
{
    if (!store)
        return;
    for (size_t i = 0; i < store->prepared.count; i++)
        sqlite3_finalize(store->prepared.items[i].statement);
    ARRAY_RELEASE(&store->prepared);
    sqlite3_close(store->database);
    /* Last, since closing any descriptor of a file drops the locks that SQLite has on it. */
    if (store->presence >= 0)
        close(store->presence);
    heap_free(store->path);
    heap_free(store);
}

const char *store_path(const struct store *store)
{
    return store->path;
}
