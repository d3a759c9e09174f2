/* Nightly histories that never happened, to count how often trend is wrong. */
#pragma once

#include "base/common.h"

/* Of `trials` seeded histories with that many earlier nights, on how many... */

/* ...any figure of a whole run raises an alarm on a quiet night. */
int made_up_false_alarms(size_t earlier, int trials);

/* ...a step by `factor`, in a figure whose noise is 5%, raises one within `nights` nights, with the
 * first bad run placed within one of the truth. */
int made_up_catches(size_t earlier, int trials, double factor, size_t nights);
