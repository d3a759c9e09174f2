/* Numbers as people read them. Each comes back by value, to be passed straight to a printf. */
#pragma once

#include "base/units.h"

struct phrase {
    char text[96];
};

/* Three figures, or all of a whole number, with thousands marked: "0.25", "12.5", "1,204". */
struct phrase phrase_number(double value);

/*
 * With its unit, scaled if that is bytes or a time: "1.5 MB", "2.04 s", "3%", "12 objects". Only
 * the unit's first word is scaled, so "bytes a lap" works. NaN is "-".
 */
struct phrase phrase_quantity(double value, const char *unit);

/* From one value to another: "+23%", "x3.5", or a difference where a ratio means nothing. */
struct phrase phrase_change(double before, double after, double resolution, const char *unit);

/* "2026-03-01 02:00 UTC" */
struct phrase phrase_date(int64_t unix_time);

/* The unit in which values up to `largest` read best, and how many of `unit` make one of it. */
struct phrase phrase_scaled_unit(double largest, const char *unit, double *divisor);

static inline const char *plural(double count)
{
    return count == 1 ? "" : "s";
}
