/* Named statements, their parameters and their transactions. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "results/store/store_local.h"

static const char statements[] = {
#include "results/store/statements.sql.inc"
};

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
