/* Judges a run from the database alone. docs/verdicts.md has the methods. */
#pragma once

#include "results/analysis/verdict.h"
#include "results/store/store.h"

/* For a scenario's "require". False, with a suggestion, unless it names a built-in verdict. */
bool judge_check_name(const char *name, struct error *error);

/* Works out every verdict of a run that has ended, and stores them. */
bool judge_run(struct store *store, int64_t run_id, struct error *error);
