#include "results/store/columns_local.h"

#include <math.h>
#include <string.h>

#define LONGEST_RUN_SECONDS 1e9

const char *column_text(sqlite3_stmt *query, int column)
{
    const char *text = (const char *)sqlite3_column_text(query, column);
    return text ? text : "";
}

const char *column_copy(sqlite3_stmt *query, int column, struct arena *arena)
{
    return arena_copy_text(arena, column_text(query, column));
}

const char *column_copy_or_null(sqlite3_stmt *query, int column, struct arena *arena)
{
    return sqlite3_column_text(query, column) ? column_copy(query, column, arena) : NULL;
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

double column_seconds(struct store *store, sqlite3_stmt *query, int column)
{
    double seconds = column_real(query, column);
    if (fabs(seconds) <= LONGEST_RUN_SECONDS)
        return fmax(seconds, 0);
    store_fail_damaged(store, "a time");
    return 0;
}

struct visit columns_visit(struct store *store, sqlite3_stmt *query)
{
    return (struct visit){column_seconds(store, query, 0), sqlite3_column_int(query, 1),
                          sqlite3_column_int(query, 2), column_text(query, 3)};
}
