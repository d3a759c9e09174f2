/*
 * The connection, and the way that the store's files talk to it. Its error is sticky: after a
 * failure every statement does nothing and has no rows, until store_end reports it.
 */
#pragma once

#include <sqlite3.h>

#include "base/array.h"
#include "results/store/store.h"

enum {
    LOCK_WAIT_SECONDS = 10
};

struct prepared {
    const char *name;
    sqlite3_stmt *statement;
};

struct store {
    char *path;
    sqlite3 *database;
    int descriptor;      /* of the same file, for the locks of running runs */
    ARRAY(int64_t) gone; /* runs that held no such lock when it was opened */
    ARRAY(struct prepared) prepared;
    bool failed;
    struct error error;
};

struct value {
    int type; /* SQLite's */
    int64_t integer;
    double real;       /* NaN is NULL */
    const void *bytes; /* of a text or a blob; a NULL text is NULL */
    size_t size;       /* of a blob */
};

#define INTEGER(number)    ((struct value){.type = SQLITE_INTEGER, .integer = (int64_t)(number)})
#define REAL(number)       ((struct value){.type = SQLITE_FLOAT, .real = (number)})
#define TEXT(text)         ((struct value){.type = SQLITE_TEXT, .bytes = (text)})
#define BLOB(data, length) ((struct value){.type = SQLITE_BLOB, .bytes = (data), .size = (length)})

/* The parameters of a statement, ended by one of no type. */
#define VALUES(...) ((const struct value[]){__VA_ARGS__, {0}})

/* query.c */

/* Starts the statement of that name in statements.sql. `values` can be NULL. */
sqlite3_stmt *query_start(struct store *store, const char *name, const struct value *values);

/* Steps to the next row. False at the end, or after a failure. */
bool query_next(struct store *store, sqlite3_stmt *query);

/* Runs a statement for its effect. */
void query_run(struct store *store, const char *name, const struct value *values);

/* Frees the prepared statements, as closing their connection needs. */
void query_forget_all(struct store *store);

/* Commits any open transaction; or, after a failure, rolls it back and returns false. */
bool store_end(struct store *store, struct error *error);

/* failure.c */

/* Fail with SQLite's last error, as bad input, or because a stored value makes no sense. */
void store_fail(struct store *store);
void store_refuse(struct store *store, const char *why);
void store_fail_damaged(struct store *store, const char *what);

/* schema.c */

enum schema_age {
    SCHEMA_EMPTY,
    SCHEMA_OLDER,
    SCHEMA_CURRENT,
};

/* Writes nothing. Fails on a newer file, or another program's. */
enum schema_age schema_identify(struct store *store);

/* In one transaction. */
void schema_migrate(struct store *store);

/* presence.c */

#define KILLED_REASON "its process ended without finishing it"

/* Shows other processes that a run is alive, for as long as this one lives or until told not to. */
void presence_set(struct store *store, int64_t run_id, bool present);

/* Once, on opening. A run that was gone then, and is still stored as running, was killed. */
void presence_find_gone(struct store *store);
bool presence_was_gone(const struct store *store, int64_t run_id);
