/* Makes a history of harmless runs, and then puts one sabotaged run after another at its end. */
#pragma once

#include "sabotage/saboteur.h"

enum {
    CAMPAIGN_HARMLESS_RUNS = 9 /* of a history: the fewest that trend judges */
};

extern const char *const harm_names[HARM_COUNT];

/* By harm. A run counts once, however many commands get it wrong. */
struct campaign_score {
    int runs[HARM_COUNT];
    int passes[HARM_COUNT]; /* by run, report, compare or trend */
    int wrong_blames[HARM_COUNT];
    int alarms; /* on a harmless run, by any of those commands */
};

/* Takes the harms in turn; a soak has a third as many runs, half of them with a leak. Prints each
 * run that it counts against the program. It works in a folder of its own, and needs SOURCE_DIR and
 * saboteur_prepare. */
void campaign_play_history(uint64_t seed, int sabotaged_runs, struct campaign_score *score);
