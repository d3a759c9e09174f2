/* Finds where a figure's history changes level. docs/verdicts.md has the method and its errors. */
#pragma once

#include "base/array.h"

enum {
    LEAST_EARLIER_RUNS = 8
};

/* The runs from `first` up to but not including `end`. */
struct span {
    size_t first, end;
};

/* All zero is empty. */
struct changes {
    ARRAY(struct span) levels; /* cover the history; each but the first begins with a change */
    struct span normal;        /* the level that the newest run is held to */
    bool regressed;            /* the newest level is worse than that, and was not accepted */
    size_t first_bad;          /* if so, since this run */
};

#define NONE_ACCEPTED SIZE_MAX

/* `values` are on figure_scale, oldest first, and there is at least one. `accepted` is the last run
 * that a user declared normal. */
void changes_find(struct changes *changes, const double *values, size_t count, size_t accepted);
void changes_release(struct changes *changes);
