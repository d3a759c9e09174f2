#include "results/analysis/statistics.h"

#include <math.h>
#include <string.h>

#include "base/heap.h"

/* The value that has `rank` smaller ones, by Hoare's selection. Reorders the values. */
static double select_rank(double *values, size_t count, size_t rank)
{
    ptrdiff_t wanted = (ptrdiff_t)rank;
    ptrdiff_t low = 0;
    ptrdiff_t high = (ptrdiff_t)count - 1;
    while (low < high) {
        double pivot = values[wanted];
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            while (values[left] < pivot)
                left++;
            while (pivot < values[right])
                right--;
            if (left <= right) {
                double swapped = values[left];
                values[left++] = values[right];
                values[right--] = swapped;
            }
        }
        if (right < wanted)
            low = left;
        if (wanted < left)
            high = right;
    }
    return values[wanted];
}

double median_in_place(double *values, size_t count)
{
    if (count == 0)
        return NAN;
    double upper = select_rank(values, count, count / 2);
    return count % 2 ? upper : (select_rank(values, count / 2, count / 2 - 1) + upper) / 2;
}

double median_of(const double *values, size_t count)
{
    if (count == 0)
        return NAN;
    double *copy = heap_allocate(NULL, count, sizeof *copy);
    memcpy(copy, values, count * sizeof *copy);
    double median = median_in_place(copy, count);
    heap_free(copy);
    return median;
}

struct slope theil_sen(const struct point *points, size_t count, double sigmas)
{
    size_t pairs = 0;
    double *slopes = heap_allocate(NULL, count * (count - 1) / 2, sizeof *slopes);
    for (size_t i = 0; i < count; i++)
        for (size_t j = i + 1; j < count; j++)
            slopes[pairs++] = (points[j].y - points[i].y) / (points[j].x - points[i].x);
    double n = (double)count;
    double reach = sigmas * sqrt(n * (n - 1) * (2 * n + 5) / 18);
    size_t rank = (size_t)fmax(0, floor(((double)pairs - reach) / 2) - 1);
    struct slope slope = {.estimate = median_in_place(slopes, pairs)};
    slope.low = select_rank(slopes, pairs, rank);
    slope.high = select_rank(slopes, pairs, pairs - 1 - rank);
    heap_free(slopes);
    return slope;
}

size_t points_condense(struct point *points, size_t count, size_t most)
{
    if (count <= most)
        return count;
    double *values = heap_allocate(NULL, count / most + 1, sizeof *values);
    for (size_t i = 0; i < most; i++) {
        size_t first = i * count / most;
        size_t end = (i + 1) * count / most;
        for (size_t j = first; j < end; j++)
            values[j - first] = points[j].y;
        points[i] = (struct point){(points[first].x + points[end - 1].x) / 2,
                                   median_in_place(values, end - first)};
    }
    heap_free(values);
    return most;
}
