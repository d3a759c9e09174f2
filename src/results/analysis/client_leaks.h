/* The client-leaks verdict. docs/verdicts.md has the method and its error rates. */
#pragma once

#include "results/analysis/growth.h"
#include "results/analysis/verdict.h"
#include "results/store/record.h"

/* Of a whole record. Adds each counter that it could judge to `leaks`. */
struct verdict client_leaks_judge(const struct record *record, struct leaks *leaks);
