/* Whether a server is ready for a scenario, as one login of a bot and of the operator can tell. */
#pragma once

#include <stdio.h>

#include "fleet/setup/bare_login.h"

/* Prints a line for each finding. Returns EXIT_PASSED if nothing has to change. */
enum exit_code server_check(const struct plan *plan, struct network *network, FILE *out);
