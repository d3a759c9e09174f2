/* What was concluded from a run: its verdicts, and the figures that other runs are held against. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "results/store/store.h"

enum outcome {
    OUTCOME_PASS,
    OUTCOME_FAIL,
    OUTCOME_INCONCLUSIVE,
};

extern const char *const outcome_names[OUTCOME_INCONCLUSIVE + 1];

struct verdict {
    const char *name; /* a built-in one's, or a threshold's text */
    enum outcome outcome;
    char detail[1024];
};

/* Whose doing a figure is. */
enum side {
    SIDE_SERVER,
    SIDE_GENERATOR,
};

extern const char *const side_names[SIDE_GENERATOR + 1];

/* One number that sums up a side of a run. More is always worse. */
struct figure {
    const char *name;
    enum side side;
    const char *unit;
    double value;
    double resolution; /* a smaller change means nothing, however small the value; above 0 */
    double noise;      /* the standard deviation to assume between runs, for want of repeats */
    bool accepted;     /* a user has declared this run's value the new normal */
};

/* All zero is empty. */
struct findings {
    struct arena arena;
    ARRAY(struct verdict) verdicts;
    ARRAY(struct figure) figures;
};

void findings_release(struct findings *findings);

/* NULL if there is none of that name. */
const struct verdict *findings_verdict(const struct findings *findings, const char *name);
const struct figure *findings_figure(const struct findings *findings, const char *name);

/* Each is false if the database fails. A run that was never judged loads as empty. */
bool findings_load(struct findings *findings, struct store *store, int64_t run_id,
                   struct error *error);
bool findings_save(const struct findings *findings, struct store *store, int64_t run_id,
                   struct error *error);
bool findings_accept(struct store *store, int64_t run_id, const char *figure, struct error *error);
