/* The verdicts on the server: did it stay up, and did it let go of what the fleet left behind? */
#pragma once

#include "results/analysis/growth.h"
#include "results/analysis/verdict.h"
#include "results/store/record.h"

/* Both need a whole record. */
struct verdict server_alive_judge(const struct record *record);

/* Adds each counter that it could judge to `leaks`. */
struct verdict server_leaks_judge(const struct record *record, struct leaks *leaks);
