/* What a record shares with the catalogue. */
#pragma once

#include "results/store/catalogue.h"
#include "results/store/store_local.h"

#define LONGEST_RUN_SECONDS 1e9

/* A time since the start of a run. Anything else is damage, and gives 0. */
double column_seconds(struct store *store, sqlite3_stmt *query, int column);

/* From a row of select_runs. */
struct run run_from_row(struct store *store, sqlite3_stmt *query, struct arena *arena);
