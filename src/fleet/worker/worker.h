/* One process with one event loop and its share of the clients. */
#pragma once

#include "fleet/plan.h"

/* Worker N has the clients N, N + workers, and so on; worker 0 has the operator too. It talks to
 * the supervisor over `socket`, and returns when its clients have left. */
void worker_run(const struct plan *plan, int number, int socket);
