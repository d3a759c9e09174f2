/* The sabotage campaign of docs/verdicts.md. Two arguments give the first and the last history. */
#include <stdio.h>
#include <stdlib.h>

#include "sabotage/campaign.h"

enum {
    HISTORIES = 56,
    SABOTAGED_RUNS = 42, /* after each */
};

int main(int argc, char **argv)
{
    uint64_t first = argc == 3 ? strtoull(argv[1], NULL, 10) : 1;
    uint64_t last = argc == 3 ? strtoull(argv[2], NULL, 10) : HISTORIES;
    struct campaign_score score = {0};
    saboteur_prepare();
    for (uint64_t seed = first; seed <= last; seed++)
        campaign_play_history(seed, SABOTAGED_RUNS, &score);

    int wrong = 0;
    printf("%-20s %6s %7s %13s\n", "harm", "runs", "passes", "wrong blames");
    for (enum harm harm = HARM_NONE + 1; harm < HARM_COUNT; harm++) {
        printf("%-20s %6d %7d %13d\n", harm_names[harm], score.runs[harm], score.passes[harm],
               score.wrong_blames[harm]);
        wrong += score.passes[harm] + score.wrong_blames[harm];
    }
    printf("%d harmless runs, %d alarms\n", score.runs[HARM_NONE], score.alarms);
    return wrong > 0 || 100 * score.alarms > score.runs[HARM_NONE];
}
