#include "metrics/operations.h"

const struct operation_info operation_table[OPERATION_COUNT] = {
#define OPERATION(constant, name, description) {name, description},
#include "metrics/operations.def"
#undef OPERATION
};
