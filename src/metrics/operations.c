#include "metrics/operations.h"

#include <string.h>

const struct operation_info operation_table[OPERATION_COUNT] = {
#define OPERATION(constant, name, description) {name, description},
#include "metrics/operations.def"
#undef OPERATION
};

bool operation_is_built_in(const char *name)
{
    for (size_t i = 0; i < OPERATION_COUNT; i++)
        if (strcmp(operation_table[i].name, name) == 0)
            return true;
    return false;
}
