/* Named statements, their parameters and their failures. */
#include <assert.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "results/store/store_local.h"

static const char statements[] = {
#include "results/store/statements.sql.inc"
};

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

static sqlite3_stmt *prepare(struct store *store, const char *name)
{
    for (size_t i = 0; i < store->prepared.count; i++)
        if (strcmp(store->prepared.items[i].name, name) == 0)
            return store->prepared.items[i].statement;
    char heading[64];
    snprintf(heading, sizeof heading, "--: %s\n", name);
    const char *sql = strstr(statements, heading);
    assert(sql);
    sqlite3_stmt *statement;
    if (sqlite3_prepare_v2(store->database, sql, -1, &statement, NULL) == SQLITE_OK)
        ARRAY_PUSH(NULL, &store->prepared, (struct prepared){name, statement});
    else
        store_fail(store);
    return statement;
}

static int bind_value(sqlite3_stmt *query, int index, const struct value *value)
{
    switch (value->type) {
    case SQLITE_INTEGER:
        return sqlite3_bind_int64(query, index, value->integer);
    case SQLITE_FLOAT:
        return sqlite3_bind_double(query, index, value->real);
    case SQLITE_TEXT:
        return sqlite3_bind_text(query, index, value->bytes, -1, SQLITE_STATIC);
    default:
        return sqlite3_bind_blob64(query, index, value->bytes, value->size, SQLITE_STATIC);
    }
}

sqlite3_stmt *query_start(struct store *store, const char *name, const struct value *values)
{
    sqlite3_stmt *query = store->failed ? NULL : prepare(store, name);
    if (!query)
        return NULL;
    sqlite3_reset(query);
    for (int i = 0; values && values[i].type; i++)
        if (bind_value(query, i + 1, &values[i]) != SQLITE_OK)
            store_fail(store);
    return query;
}

bool query_next(struct store *store, sqlite3_stmt *query)
{
    int result = store->failed ? SQLITE_DONE : sqlite3_step(query);
    if (result == SQLITE_ROW)
        return true;
    if (result != SQLITE_DONE)
        store_fail(store);
    sqlite3_reset(query);
    return false;
}

void query_run(struct store *store, const char *name, const struct value *values)
{
    sqlite3_stmt *query = query_start(store, name, values);
    while (query_next(store, query))
        continue;
}

void query_forget_all(struct store *store)
{
    for (size_t i = 0; i < store->prepared.count; i++)
        sqlite3_finalize(store->prepared.items[i].statement);
    ARRAY_RELEASE(&store->prepared);
}

const char *column_text(sqlite3_stmt *query, int column)
{
    const char *text = (const char *)sqlite3_column_text(query, column);
    return text ? text : "";
}

const char *column_copy(sqlite3_stmt *query, int column, struct arena *arena)
{
    const char *text = (const char *)sqlite3_column_text(query, column);
    return text ? arena_copy_text(arena, text) : NULL;
}

double column_real(sqlite3_stmt *query, int column)
{
    if (sqlite3_column_type(query, column) == SQLITE_NULL)
        return NAN;
    double value = sqlite3_column_double(query, column);
    return isfinite(value) ? value : NAN;
}

int column_choice(struct store *store, sqlite3_stmt *query, int column, const char *const *words,
                  size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(column_text(query, column), words[i]) == 0)
            return (int)i;
    store_fail_damaged(store, "a status or an outcome");
    return 0;
}

bool store_end(struct store *store, struct error *error)
{
    if (!sqlite3_get_autocommit(store->database))
        query_run(store, "commit", NULL);
    if (!store->failed)
        return true;
    *error = store->error;
    store->failed = false;
    if (!sqlite3_get_autocommit(store->database))
        query_run(store, "rollback", NULL);
    store->failed = false;
    return error_within(error, "%s", store->path);
}
