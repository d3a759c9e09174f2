/* What a scenario cannot do without an operator. */
#pragma once

#include "base/error.h"
#include "scenario/scenario.h"

/* ACE's access levels. */
enum {
    LEVEL_TO_WATCH = 1, /* Advocate: the statistics */
    LEVEL_TO_MOVE = 4,  /* Developer: @teleloc, @setproperty and @forcegc */
};

struct operator_need {
    int level;           /* 0 if it can run without one */
    const char *purpose; /* "move its bots" */
};

struct operator_need operator_need_of(const struct scenario *scenario);

/* For a run that has no operator: false if the scenario needs one. */
bool operator_can_be_spared(const struct scenario *scenario, struct error *error);

/* False, with the cure, if the scenario needs more than that level. */
bool operator_level_suffices(const struct scenario *scenario, const char *account, int level,
                             struct error *error);
