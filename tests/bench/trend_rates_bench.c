/* How often trend is wrong about made-up histories. docs/verdicts.md quotes the table. */
#include <stdio.h>

#include "support/made_up_history.h"

enum {
    TRIALS = 4000
};

int main(void)
{
    static const size_t lengths[] = {8, 14, 30, 60};
    printf("trend on %d made-up histories of each length:\n"
           "  earlier runs  false alarms  20%% step in 3 nights  doubling in 1\n",
           TRIALS);
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        printf("  %12zu  %11.1f%%  %19.1f%%  %12.1f%%\n", lengths[i],
               100.0 * made_up_false_alarms(lengths[i], TRIALS) / TRIALS,
               100.0 * made_up_catches(lengths[i], TRIALS, 1.2, 3) / TRIALS,
               100.0 * made_up_catches(lengths[i], TRIALS, 2, 1) / TRIALS);
    return 0;
}
