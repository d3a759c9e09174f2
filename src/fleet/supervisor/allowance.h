/* How much CPU a worker may take with its frames, while the server shares the machine. */
#pragma once

/* In cores, and the same for each. `spare` and `workers_use` are what was idle and what all the
 * workers used of late, in cores too. */
double allowance_for_each(int cores, double spare, double workers_use, int workers);
