/*
 * Opens and closes a database.
 *
 * It is in WAL mode, so that readers never hold up a run, and every commit is synced before anyone
 * can see it. A power cut then tears at most the log's tail, whose checksums tell SQLite to drop
 * it.
 */
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/writer.h"
#include "results/store/store_local.h"

enum {
    WAL_RETRY_MS = 10
};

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

static bool has_companion(const struct store *store, const char *ending)
{
    struct writer name = writer_growing(NULL);
    writer_print(&name, "%s%s", sqlite3_db_filename(store->database, "main"), ending);
    bool found = access((const char *)name.data, F_OK) == 0;
    writer_release(&name);
    return found;
}

static void connect_to(struct store *store, const char *name, int flags)
{
    if (sqlite3_open_v2(name, &store->database, flags | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        store_fail(store);
        return;
    }
    sqlite3_busy_timeout(store->database, LOCK_WAIT_SECONDS * 1000);
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
}

/* A reader makes the log's index beside the file, unless a writer has. */
static bool lacks_room_for_index(const struct store *store)
{
    char *path = heap_copy_text(NULL, sqlite3_db_filename(store->database, "main"));
    bool writable = access(dirname(path), W_OK) == 0;
    heap_free(path);
    return !writable && !has_companion(store, "-shm");
}

/* Without an index nobody has the file open, so it is read without locks. The log that a killed run
 * left is indexed in memory, which SQLite does only for a connection that keeps its file. */
static void connect_alone(struct store *store)
{
    bool has_log = has_companion(store, "-wal");
    struct writer name = writer_growing(NULL);
    writer_print(&name, "file:");
    for (const char *at = sqlite3_db_filename(store->database, "main"); *at; at++)
        writer_print(&name, "%%%02X", (unsigned char)*at);
    writer_print(&name, "?%s", has_log ? "vfs=unix-none" : "immutable=1");
    sqlite3_close(store->database);
    connect_to(store, (const char *)name.data, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI);
    writer_release(&name);
    if (has_log)
        query_run(store, "keep_file", NULL);
}

static bool open_file(struct store *store, enum store_mode mode, struct error *error)
{
    int flags = O_RDONLY | O_CLOEXEC | O_NONBLOCK | (mode == STORE_CREATE ? O_CREAT : 0);
    store->descriptor = open(store->path, flags, 0644);
    if (store->descriptor < 0 && errno == ENOENT && mode == STORE_EXISTING)
        return error_input(error,
                           "%s: there is no such database; name one with --db, or make one with "
                           "portalstorm run",
                           store->path);
    struct stat file;
    if (store->descriptor < 0 || fstat(store->descriptor, &file) != 0)
        return error_input(error, "%s: %s; name another file with --db", store->path,
                           strerror(errno));
    if (!S_ISREG(file.st_mode))
        return error_input(error, "%s: this is not a plain file; name one with --db", store->path);

    /* With a folder in front, SQLite takes ":memory:" and "file:..." for plain names. */
    struct writer name = writer_growing(NULL);
    writer_print(&name, "%s%s", store->path[0] == '/' ? "" : "./", store->path);
    connect_to(store, (const char *)name.data, SQLITE_OPEN_READWRITE);
    writer_release(&name);
    if (!store->failed && mode == STORE_EXISTING && lacks_room_for_index(store))
        connect_alone(store);
    return store_end(store, error);
}

/* An older file that may only be read is brought up to date in a copy, which SQLite removes. */
static void migrate_copy(struct store *store)
{
    sqlite3 *original = store->database;
    query_forget_all(store);
    connect_to(store, "", SQLITE_OPEN_READWRITE);
    sqlite3_backup *backup =
        store->failed ? NULL : sqlite3_backup_init(store->database, "main", original, "main");
    bool copied = backup && sqlite3_backup_step(backup, -1) == SQLITE_DONE;
    if (sqlite3_backup_finish(backup) != SQLITE_OK || !copied)
        store_fail(store);
    sqlite3_close(original);
    schema_migrate(store);
    query_run(store, "refuse_writing", NULL);
}

static bool adopt(struct store *store, enum store_mode mode, struct error *error)
{
    /* Closing a file that we refuse must not fold its owner's log into it. */
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
                      has_companion(store, "-wal"), NULL);
    enum schema_age age = schema_identify(store);
    if (age == SCHEMA_EMPTY && mode == STORE_EXISTING)
        store_refuse(store, "this database is empty; portalstorm run puts a run in it");
    if (store->failed)
        return store_end(store, error);
    sqlite3_db_config(store->database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);

    query_run(store, "sync_every_commit", NULL);
    if (age == SCHEMA_OLDER && mode == STORE_EXISTING &&
        sqlite3_db_readonly(store->database, "main"))
        migrate_copy(store);
    else if (age != SCHEMA_CURRENT)
        schema_migrate(store);
    if (mode == STORE_CREATE)
        use_wal(store);
    presence_find_gone(store);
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
    query_forget_all(store);
    ARRAY_RELEASE(&store->gone);
    sqlite3_close(store->database);
    /* Last, since closing any descriptor of a file drops the locks that SQLite has on it. */
    if (store->descriptor >= 0)
        close(store->descriptor);
    heap_free(store->path);
    heap_free(store);
}

const char *store_path(const struct store *store)
{
    return store->path;
}
