/* The landblocks that a survey is to visit, and what is known of them before it starts. */
#pragma once

#include "dat/files.h"
#include "fleet/survey/tick_span.h"
#include "results/store/record.h"
#include "scenario/scenario.h"

struct listed_landblock {
    struct landblock_result result;
    struct position arrival; /* cell 0 if the DAT files are to give it */
    struct tick_span ticks;
    double watched_from, watched_until; /* the readings that count for its last visit */
};

/* All zero is empty. */
struct landblock_list {
    ARRAY(struct listed_landblock) entries; /* in rising order */
};

/*
 * Those with content come from the gazetteer; or, if that is NULL, are those with an info record in
 * the DAT files. A region takes those with content, and a landblock that is named is taken in any
 * case. False if the gazetteer is wrong, or a name or a region yields nothing. Release it either
 * way.
 */
bool landblock_list_init(struct landblock_list *list, const struct survey_settings *survey,
                         const char *gazetteer, const struct dat_files *files, struct error *error);
void landblock_list_release(struct landblock_list *list);

/* Takes over what an earlier run found. False if that was no survey of the same landblocks, or has
 * left nothing to visit. */
bool landblock_list_resume(struct landblock_list *list, const struct record *earlier,
                           struct error *error);

/* NULL if it is not on the list. */
struct listed_landblock *landblock_list_find(const struct landblock_list *list, uint16_t landblock);

/* How many need a visit. */
size_t landblock_list_left(const struct landblock_list *list);
