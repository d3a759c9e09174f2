/* The one screen that ends a run. */
#pragma once

#include <stdio.h>

#include "results/store/store.h"

/* Prints it, and gives the exit code that the run deserves. False if the run cannot be read. */
bool summary_print(struct store *store, int64_t run_id, FILE *out, enum exit_code *code,
                   struct error *error);
