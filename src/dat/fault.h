/* What is wrong with one record. It holds no path and no game data, so it can be published. */
#pragma once

#include "base/common.h"

struct dat_fault {
    const char *problem; /* a constant, so that records with one fault can be grouped; NULL: none */
    char detail[96];     /* where, or how much; may be empty */
};

void dat_fault_set(struct dat_fault *fault, const char *problem, const char *detail_format, ...)
    PRINTF_LIKE(3);

/* False, so that a function can end with "return dat_fail(fault, ...)". */
#define dat_fail(fault, ...) (dat_fault_set(fault, __VA_ARGS__), false)
