#include "metrics/counters.h"

#include <string.h>

const struct counter_info counter_table[COUNTER_COUNT] = {
#define COUNTER(constant, name, unit, kind, scope, traits, description)                            \
    {name, unit, KIND_##kind, SCOPE_##scope, traits, description},
#include "metrics/counters.def"
#undef COUNTER
};

enum counter counter_find(const char *name)
{
    int counter = 0;
    while (counter < COUNTER_COUNT && strcmp(counter_table[counter].name, name) != 0)
        counter++;
    return (enum counter)counter;
}
