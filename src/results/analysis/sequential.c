#include "results/analysis/sequential.h"

#include <math.h>
#include <stdlib.h>

/* Of the error rate. Early looks only save time, and the last must find the small changes. */
#define EARLY_LOOKS_PART 0.2

enum {
    BISECTIONS = 60,
    VALUES_FOR_EACH_CUT = 8, /* at each end */
};

/* The probability that |t| < sqrt(freedom) tan(angle): Abramowitz and Stegun, 26.7.3 and 26.7.4. */
static double student_within(double angle, size_t freedom)
{
    bool odd = freedom % 2;
    double term = odd ? cos(angle) : 1;
    double sum = 0;
    for (size_t power = odd; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cos(angle) * cos(angle) * (double)(power + 1) / (double)(power + 2);
    }
    return odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double student_quantile(double probability, size_t freedom)
{
    double low = 0, high = M_PI_2;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        if (student_within(middle, freedom) < 1 - probability)
            low = middle;
        else
            high = middle;
    }
    return sqrt((double)freedom) * tan(high);
}

/* From the first look on, the early ones add up to EARLY_LOOKS_PART. */
static double part_of_look(double count, bool is_last)
{
    return is_last ? 1 - EARLY_LOOKS_PART
                   : EARLY_LOOKS_PART * (SEQUENTIAL_LEAST_VALUES - 1) / (count * (count - 1));
}

static int by_size(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return COMPARE(a, b);
}

/* Tukey and McLaughlin (1963): the error of a trimmed mean is from the Winsorized values. */
struct bounds sequential_mean(double *values, size_t count, double error_rate, bool is_last)
{
    qsort(values, count, sizeof *values, by_size);
    size_t cut = count / VALUES_FOR_EACH_CUT, left = count - 2 * cut;
    double n = (double)count, kept = (double)left;
    double sum = 0, squares = 0;
    for (size_t i = cut; i < count - cut; i++)
        sum += values[i];
    double mean = sum / kept;
    if (count < SEQUENTIAL_LEAST_VALUES)
        return (struct bounds){mean, -INFINITY, INFINITY};
    double lowest = values[cut], highest = values[count - cut - 1];
    double centre = (sum + (double)cut * (lowest + highest)) / n;
    for (size_t i = 0; i < count; i++)
        squares += pow(fmin(fmax(values[i], lowest), highest) - centre, 2);
    double reach = student_quantile(error_rate * part_of_look(n, is_last), left - 1) *
                   sqrt(squares / (kept * (kept - 1)));
    return (struct bounds){mean, mean - reach, mean + reach};
}
