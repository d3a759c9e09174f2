#include "metrics/ledger.h"

#include <math.h>

double ledger_reading(const struct ledger *ledger, enum counter counter)
{
    const struct counter_info *info = &counter_table[counter];
    int64_t value = ledger_get(ledger, counter);
    bool unmeasured = info->traits & OF_CHECKPOINT ||
                      (info->traits & OF_DRAWING && !ledger->values[COUNTER_RENDER_CONTEXTS]) ||
                      (info->traits & OF_FRAME && !ledger->values[COUNTER_RENDER_FRAME_US]);
    return info->scope != SCOPE_CLIENT || (value == 0 && unmeasured) ? NAN : (double)value;
}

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
