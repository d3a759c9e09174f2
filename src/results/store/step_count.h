/* How one step of one bot went in one stage. Counts of the same step add up. */
#pragma once

#include "base/common.h"

struct step_count {
    int stage;
    const char *bot;
    const char *step; /* as in "fighter: steps[1] (attack)" */
    int64_t done, failed, skipped;
    int64_t stops;          /* failures that stopped the bot for good */
    double failing_seconds; /* of clients whose last try at it had failed */
    double client_seconds;  /* of all that bot's clients; it is counted with an empty step */
};
