/* Two runs, or two labels' runs, figure by figure. */
#pragma once

#include "results/analysis/inner_changes.h"
#include "results/analysis/sequential.h"
#include "results/analysis/standing.h"

/* The runs that one name stands for. */
struct cohort {
    const char *name;
    struct catalogue catalogue;
    ARRAY(struct findings) findings; /* of each run */
    size_t omitted;                  /* flawed, beside others that are not */
};

/* One figure in one cohort. */
struct spread {
    size_t count;
    double median, least, most; /* NaN if no run has it */
};

enum shift {
    SHIFT_WITHIN_NOISE,
    SHIFT_WORSE,
    SHIFT_BETTER,
    SHIFT_UNMATCHED, /* only one side has the figure, or it meant something else then */
};

struct contrast {
    const struct figure *figure;
    struct spread spreads[2];
    enum shift shift;
    /* Only of rounds: */
    bool quiet;           /* it varies little, and so is judged closely */
    struct bounds change; /* within a round, on figure_scale */
};

/* Something about the set-up that is not the same in all of the runs. */
struct difference {
    const char *subject;
    char values[2][256];
};

/* Of the two sides of a --versus; otherwise all zero. */
struct rounds {
    size_t played, counted;   /* a round with a flawed run is not counted */
    size_t failing;           /* turns on trial, in a way that no turn of the base failed */
    char shared_failure[128]; /* a verdict that both builds failed; or "" */
    bool time_spent;
    bool settled; /* no more rounds are needed, or would help */
};

/* All zero is empty. */
struct run_comparison {
    struct cohort cohorts[2]; /* before, and after */
    ARRAY(struct difference) differences;
    ARRAY(struct contrast) contrasts;
    size_t shifts[SHIFT_UNMATCHED + 1]; /* how many of each */
    bool noise_measured;                /* from repeats; otherwise it is assumed */
    struct rounds rounds;
    struct inner_changes inner;
    struct trial trial;
    char reason[1400]; /* for a result that the figures alone do not give; or "" */
};

/* The names are as for catalogue_select. False if one names no run. Release it either way. */
bool comparison_load(struct run_comparison *comparison, struct store *store, const char *before,
                     const char *after, struct error *error);
void comparison_release(struct run_comparison *comparison);

static inline enum exit_code comparison_exit_code(const struct run_comparison *comparison)
{
    return standing_exit_code(standing_of_trial(&comparison->trial));
}
