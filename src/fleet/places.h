/* A scenario's places, held against the world before a run. */
#pragma once

#include "fleet/plan.h"

/* Gives the start its position, and map coordinates their height. False, naming the place, if one
 * is not in the DAT files, or is given by a name whose position a shard would need. */
bool places_settle(const struct plan *plan, struct scenario *scenario, struct error *error);
