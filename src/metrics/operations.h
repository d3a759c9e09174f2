/* The things that are timed. Results know an operation by its name alone. */
#pragma once

#include "base/common.h"

enum operation {
#define OPERATION(constant, ...) OPERATION_##constant,
#include "metrics/operations.def"
#undef OPERATION
    OPERATION_COUNT
};

struct operation_info {
    const char *name;
    const char *description;
};

extern const struct operation_info operation_table[OPERATION_COUNT];

bool operation_is_built_in(const char *name);
