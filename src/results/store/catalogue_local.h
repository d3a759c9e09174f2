/* What a record shares with the catalogue. */
#pragma once

#include "results/store/catalogue.h"
#include "results/store/columns_local.h"

/* From a row of select_runs. */
struct run run_from_row(struct store *store, sqlite3_stmt *query, struct arena *arena);
