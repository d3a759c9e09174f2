/* Whether two runs did the same work, so that their figures can be held against one another. */
#pragma once

#include "results/store/catalogue.h"
#include "results/store/findings.h"

enum likeness {
    LIKENESS_NONE,
    LIKENESS_OF_WORK,     /* the same stages and bots, with other drawing, delay and the like */
    LIKENESS_OF_SETTINGS, /* alike but for their names, and for what they were judged by */
};

/* Of their scenarios, as resolved. False if the database cannot be read. */
bool likeness_of_scenarios(struct store *store, const struct run *a, const struct run *b,
                           enum likeness *likeness, struct error *error);

/* Whether they faced the same server. One that is started for each run, as by the lab, has its
 * version and a new port of this machine every time. */
bool likeness_of_servers(const struct run_description *a, const struct run_description *b);

struct findings_list {
    const struct findings *const *items;
    size_t count;
};

/* An operation that some runs did far less often than others. Each count is a median. */
struct lost_work {
    const char *operation; /* NULL if there is none */
    double usual, done;
};

struct lost_work likeness_find_lost_work(struct findings_list usual, struct findings_list judged);
