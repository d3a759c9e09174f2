/* run --resume */
#pragma once

#include "fleet/plan.h"

/* Gives the plan what the named run found. False unless that was a survey of the same landblocks in
 * the same world, which has stopped with some left. The database is closed again when it returns.
 */
bool resume_survey(struct plan *plan, const char *database, const char *name, struct error *error);
