#include "results/store/rows.h"

#include <string.h>

#include "results/store/store_local.h"

static bool read_cells(sqlite3_stmt *query, struct row_cell *cells, int count, struct error *error)
{
    for (int i = 0; i < count; i++) {
        int type = sqlite3_column_type(query, i);
        if (type == SQLITE_BLOB)
            return error_input(error, "the column \"%s\" holds bytes and no text; leave it out",
                               sqlite3_column_name(query, i));
        if (type == SQLITE_NULL)
            cells[i] = (struct row_cell){CELL_NULL, ""};
        else
            cells[i] = (struct row_cell){type == SQLITE_TEXT ? CELL_TEXT : CELL_NUMBER,
                                         heap_require((void *)sqlite3_column_text(query, i))};
    }
    return true;
}

static bool fail_query(struct store *store, struct error *error)
{
    if (sqlite3_errcode(store->database) == SQLITE_ERROR)
        return error_input(error, "the query fails: %s; portalstorm-database(5) lists the views",
                           sqlite3_errmsg(store->database));
    store_fail(store);
    return store_end(store, error);
}

static bool visit_all(struct store *store, sqlite3_stmt *query, row_visitor *visit, void *context,
                      struct error *error)
{
    int count = sqlite3_column_count(query);
    struct row_cell *cells = heap_allocate(NULL, (size_t)count, sizeof *cells);
    for (int i = 0; i < count; i++)
        cells[i] =
            (struct row_cell){CELL_TEXT, heap_require((void *)sqlite3_column_name(query, i))};
    int result;
    do {
        visit(context, cells, (size_t)count);
        result = sqlite3_step(query);
    } while (result == SQLITE_ROW && read_cells(query, cells, count, error));
    heap_free(cells);
    return result == SQLITE_DONE || (result != SQLITE_ROW && fail_query(store, error));
}

bool rows_visit(struct store *store, const char *sql, row_visitor *visit, void *context,
                struct error *error)
{
    sqlite3_stmt *query;
    const char *rest;
    if (sqlite3_prepare_v2(store->database, sql, -1, &query, &rest) != SQLITE_OK)
        return fail_query(store, error);
    bool only_reads = query && sqlite3_stmt_readonly(query) && sqlite3_column_count(query) > 0 &&
                      !rest[strspn(rest, " \t\r\n;")];
    bool visited = only_reads ? visit_all(store, query, visit, context, error)
                              : error_input(error, "give one SELECT, and nothing after it");
    sqlite3_finalize(query);
    return visited;
}
