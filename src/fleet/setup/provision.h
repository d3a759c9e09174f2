/* Makes and removes the bots' characters. Both print what they do, and can be run again. */
#pragma once

#include <stdio.h>

#include "fleet/setup/bare_login.h"

/* Where the server makes no accounts by itself, an operator of level 5 does. */
bool provision_create(const struct plan *plan, struct network *network, FILE *out,
                      struct error *error);

/* Deletes the characters that have our names, and no others. Since a login can make an account, it
 * stops after a few in a row that have none, unless `every_account`. */
bool provision_clean_up(const struct plan *plan, struct network *network, bool every_account,
                        FILE *out, struct error *error);
