#include "metrics/ledger.h"

enum counter ledger_residue(const struct ledger *ledger)
{
    for (enum counter counter = 0; counter < COUNTER_COUNT; counter++) {
        const struct counter_info *info = &counter_table[counter];
        if (info->kind == KIND_LEVEL && !(info->traits & OUTLIVES_LOGOFF) &&
            ledger_get(ledger, counter) != 0)
            return counter;
    }
    return COUNTER_COUNT;
}
