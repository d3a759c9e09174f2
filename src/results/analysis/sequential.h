/*
 * Bounds on a mean that may be looked at after every new value. Each look spends a part of the
 * error rate, and the parts add up to no more than the whole, so it holds wherever the looking
 * stops.
 */
#pragma once

#include "base/common.h"

enum {
    SEQUENTIAL_LEAST_VALUES = 3
};

struct bounds {
    double estimate, low, high;
};

/*
 * The mean without the highest and the lowest eighth, which other work on the machine can put
 * anywhere. Its bounds are Student's, and infinite for too few values. The last look has most of
 * the error rate, so it must be named as the last before its value is known, and no other may
 * follow. It sorts the values.
 */
struct bounds sequential_mean(double *values, size_t count, double error_rate, bool is_last);

/* The t that Student's distribution exceeds, to either side, with that probability. */
double student_quantile(double probability, size_t freedom);
