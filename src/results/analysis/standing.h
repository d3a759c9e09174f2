/* The one place where verdicts become a result, and a result an exit code. */
#pragma once

#include "results/analysis/verdict.h"
#include "results/store/catalogue.h"

/* What a run, a comparison or a trend comes to, worst last. */
enum standing {
    STANDING_PASSED,
    STANDING_RUNNING,
    STANDING_INTERRUPTED,
    STANDING_INCONCLUSIVE,
    STANDING_FAILED,
    STANDING_UNTRUSTED,
    STANDING_ABANDONED, /* could not be carried out */
};

extern const char *const standing_names[STANDING_ABANDONED + 1];

enum standing standing_of(const struct run *run, const struct findings *findings);
enum exit_code standing_exit_code(enum standing standing);

/* Whether the run may pass only if this verdict does. */
bool verdict_is_required(const struct verdict *verdict, const struct run *run);

/* The verdict that gives the run its standing; NULL if it passed, or if its status does. */
const struct verdict *standing_cause(const struct run *run, const struct findings *findings);

/* Why a run's figures cannot be held against another's. */
enum flaw {
    FLAW_NONE,
    FLAW_UNFINISHED,
    FLAW_SHARDS,
    FLAW_GENERATOR,
    FLAW_WORKLOAD,
};

enum flaw flaw_of(const struct run *run, const struct findings *findings);

/* What follows the run in a sentence, such as "did not finish". */
const char *flaw_reason(enum flaw flaw);

/* What a comparison or a trend found of the run, or runs, that it has on trial. */
struct trial {
    bool unlike;            /* the others are not its like, or there is no such run */
    bool worse;             /* than the others, in some figure */
    bool unjudged;          /* its figures, or the others', are flawed, too few or of other work */
    enum standing standing; /* its own; of several, the worst */
};

/* Passed, failed or inconclusive. It is never better than the standing of the run on trial. */
enum standing standing_of_trial(const struct trial *trial);
