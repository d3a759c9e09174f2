/* One judgement of a run. */
#pragma once

#include "base/common.h"

#define VERDICT_GENERATOR    "generator"
#define VERDICT_SERVER_ALIVE "server-alive"
#define VERDICT_CLIENT_LEAKS "client-leaks"
#define VERDICT_SERVER_LEAKS "server-leaks"

enum outcome {
    OUTCOME_PASS,
    OUTCOME_FAIL,
    OUTCOME_INCONCLUSIVE,
};

struct verdict {
    const char *name; /* one of the above, or a threshold's text */
    enum outcome outcome;
    char detail[1024];
};
