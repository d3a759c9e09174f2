/* The process that starts the others, and the one writer of the database. It runs no client, so
 * its waits for the disk stall nobody. */
#pragma once

#include "fleet/plan.h"

/* How many workers suit this machine and this load. */
int supervisor_choose_workers(const struct plan *plan);

/* Does all that a run does before its ramp, and stores nothing. False with the error that would end
 * the run there. It looks up the scenario's named places, and leaves the plan unfit for a run. */
bool supervisor_rehearse(struct plan *plan, struct error *error);

/*
 * Carries out the run, prints its summary and returns its exit code. Of the description, the caller
 * gives the label, the testbed, the meta pairs, the planted leak and the server's version.
 */
enum exit_code supervisor_run(struct plan *plan, const char *database,
                              struct run_description description);
