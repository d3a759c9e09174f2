/* A run with all that follows from it. */
#pragma once

#include "results/analysis/growth.h"
#include "results/analysis/verdict.h"
#include "results/store/record.h"

/* All zero is empty. */
struct assessment {
    struct record record;
    struct findings findings; /* as stored; for a run that was never judged, as they stand */
    struct leaks client_leaks, server_leaks;
};

/*
 * False if there is no such run, or it cannot be read. Release the assessment either way. Of a run
 * that has been judged, the intervals, checkpoints and leaks come only `in_detail`.
 */
bool assessment_load(struct assessment *assessment, struct store *store, int64_t run_id,
                     bool in_detail, struct error *error);
void assessment_release(struct assessment *assessment);

/* The findings alone, which is quick for a run that has been judged. */
bool assessment_load_findings(struct findings *findings, struct store *store, int64_t run_id,
                              struct error *error);

/* What a run comes to, worst last. */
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

/* Whether the run may pass only if this verdict is conclusive. */
bool verdict_is_required(const struct verdict *verdict, const struct run *run);
