/* Quantities as people write them. */
#pragma once

#include "base/common.h"

/* Past any white space, with the no-break and zero-width kinds that a pasted text brings along. */
const char *spaces_skip(const char *text);

/* A plain decimal such as "-1.5" or "2e3" at the start of the text. Returns its end, or NULL. */
const char *number_scan(const char *text, double *value);

/* "90s", "1m30s", "1.5 min", "1 min 30 sec", "250ms", or a bare number of seconds. */
bool duration_parse(const char *text, double *seconds);

/* Returned by value, so that it can be an argument of printf: duration_text(90).text. */
struct quantity_text {
    char text[32];
};

/* "250ms", "45s", "1m30s", "8h": what duration_parse reads, rounded to be short. */
struct quantity_text duration_text(double seconds);
