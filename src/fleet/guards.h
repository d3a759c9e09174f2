/* What must be true of a server before it is loaded. Each is false, with the cure, if it is not. */
#pragma once

#include "fleet/plan.h"

/* Asked by a bot, it is answered either way: with a refusal, or with the mark. A message of the day
 * may well say "Server Status", so the mark is a later line of the reply. */
#define GUARD_STAFF_QUESTION "@sudo serverstatus"
#define GUARD_STAFF_MARK     "\nTotal CPU Time: "

/* A session that went silent holds its place for a minute, and then plays its logout. */
#define GUARD_GHOST_SECONDS 80.0

/* By which another shard may be ahead of this one. A merge allows 2 s. */
#define GUARD_SHARD_LEEWAY_SECONDS 3.0

bool guard_session_limit(const struct plan *plan, const struct login_roster *roster,
                         struct error *error);

/* `strangers` are the players online that are not ours. */
bool guard_other_players(const struct plan *plan, int strangers, struct error *error);

/* Always false: for players that came during a run. */
bool guard_stop_for_players(const struct plan *plan, const char *evidence, struct error *error);

/* Always false: for a bot's account that turned out to have staff rights. */
bool guard_refuse_staff(const char *account, struct error *error);
