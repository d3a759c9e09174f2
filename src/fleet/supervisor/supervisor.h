/* The process that starts the others, and the one writer of the database. It runs no client, so
 * its waits for the disk stall nobody. */
#pragma once

#include "fleet/plan.h"

/* How many workers suit this machine and this load. */
int supervisor_choose_workers(const struct plan *plan);

/*
 * Carries out the run, prints its summary and returns its exit code. Of the description, the caller
 * gives the label, the testbed, the meta pairs, the planted leak and the server's version.
 */
enum exit_code supervisor_run(struct plan *plan, const char *database,
                              struct run_description description);
