/* A date and a time of day, as ISO 8601 writes them. */
#pragma once

#include "base/units.h"

#define LATEST_UNIX_TIME 253402300799.0 /* the end of the year 9999 */

/* "2026-03-01T02:00:00Z" or "2026-03-01T03:00+01:00"; with no zone, the machine's own. The seconds
 * can be left out, or have a fraction. False for anything else, and for a day that never was. */
bool moment_parse(const char *text, double *unix_time);

/* In UTC, to the second. */
struct quantity_text moment_text(double unix_time);
