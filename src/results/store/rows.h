/* The rows of a query that a user wrote. */
#pragma once

#include "results/store/store.h"

enum cell_kind {
    CELL_NULL,
    CELL_NUMBER,
    CELL_TEXT,
};

struct row_cell {
    enum cell_kind kind;
    const char *text; /* as SQLite gives it, of any kind; valid during the call */
};

typedef void row_visitor(void *context, const struct row_cell *cells, size_t count);

/* Visits the columns' names, and then each row. False if the text is not one query that only reads,
 * if it gives a blob, or if the database cannot be read. */
bool rows_visit(struct store *store, const char *sql, row_visitor *visit, void *context,
                struct error *error);
