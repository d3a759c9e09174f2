#include "results/analysis/changes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "results/analysis/figures.h"
#include "results/analysis/statistics.h"

/* One or two odd nights can be 1.5 times the usual, so alone they must be 1.73 times it. */
#define LEAST_JUMP  0.55
#define JUMP_SIGMAS 4.0

#define STEP_SIGMAS 3.7

/* Each run of a short level must have gone this part of the way, or it is a few odd nights. */
#define AGREEMENT 0.25

/* A level is a mean, of values pulled in to this many deviations from their median. */
#define CLIP_SIGMAS 1.0

/* A residual this many times the others' deviation is an odd night, and no part of the noise. */
#define OUTLIER_SIGMAS 3.5

enum {
    SHORTEST_LEVEL = 3,
    LONGEST_SHORT_LEVEL = 4,
    WINDOW = 40, /* runs on either side of a change that have a say in it */
    RUNS_AN_OUTLIER = 6,
};

static size_t length_of(struct span span)
{
    return span.end - span.first;
}

static struct span last_of(struct span span)
{
    return (struct span){span.end - MIN(length_of(span), WINDOW), span.end};
}

static struct span first_of(struct span span)
{
    return (struct span){span.first, span.first + MIN(length_of(span), WINDOW)};
}

static double median_over(const double *values, struct span span)
{
    return median_of(values + span.first, length_of(span));
}

/* E-divisive means: the cut with the greatest energy distance between its two sides. */
static size_t best_cut(const double *values, struct span span)
{
    double within_left = 0, within_right = 0, across = 0;
    for (size_t i = span.first; i < span.end; i++)
        for (size_t j = i + 1; j < span.end; j++)
            within_right += fabs(values[i] - values[j]);
    size_t best = span.first + SHORTEST_LEVEL;
    double best_energy = -INFINITY;
    for (size_t cut = span.first + 1; cut + SHORTEST_LEVEL <= span.end; cut++) {
        double to_left = 0, to_right = 0; /* from the value that has just crossed over */
        for (size_t i = span.first; i < span.end; i++)
            *(i < cut ? &to_left : &to_right) += fabs(values[i] - values[cut - 1]);
        within_left += to_left;
        within_right -= to_right;
        across += to_right - to_left;
        if (cut < span.first + SHORTEST_LEVEL)
            continue;
        double m = (double)(cut - span.first), n = (double)(span.end - cut);
        double energy =
            2 * m * n / (m + n) *
            (across / (m * n) - within_left / (m * (m - 1)) - within_right / (n * (n - 1)));
        if (energy > best_energy) {
            best_energy = energy;
            best = cut;
        }
    }
    return best;
}

/* How runs scatter about their levels. */
struct scatter {
    double squares[2 * WINDOW];
    size_t count;
    double freedom;
};

static void scatter_add(struct scatter *scatter, const double *values, struct span level)
{
    double median = median_over(values, level);
    for (size_t i = level.first; i < level.end; i++)
        scatter->squares[scatter->count++] = (values[i] - median) * (values[i] - median);
    scatter->freedom += (double)length_of(level) - 1;
}

static double scatter_deviation(struct scatter *scatter)
{
    size_t suspects = scatter->count / RUNS_AN_OUTLIER;
    size_t sure = scatter->count - suspects;
    double freedom = fmax(scatter->freedom - (double)suspects, 1);
    double sum = 0;
    select_rank(scatter->squares, scatter->count, sure - 1);
    for (size_t i = 0; i < sure; i++)
        sum += scatter->squares[i];
    for (size_t i = sure; i < scatter->count; i++) {
        double next = select_rank(scatter->squares + i, scatter->count - i, 0);
        if (next > OUTLIER_SIGMAS * OUTLIER_SIGMAS * sum / freedom)
            break;
        sum += next;
        freedom++;
    }
    return sqrt(sum / freedom);
}

/* Student's t for the tail that a normal has beyond `sigmas`, to the first order in 1 / freedom. */
static double widened(double sigmas, const struct scatter *scatter)
{
    return sigmas * (1 + (sigmas * sigmas + 1) / (4 * fmax(scatter->freedom, 1)));
}

static double level_of(const double *values, struct span span, double deviation)
{
    double median = median_over(values, span);
    double sum = 0;
    for (size_t i = span.first; i < span.end; i++)
        sum += CLAMP(values[i] - median, -CLIP_SIGMAS * deviation, CLIP_SIGMAS * deviation);
    return median + sum / (double)length_of(span);
}

/* The least that any run of the span has moved from a level, in the direction of `step`. */
static double least_move(const double *values, struct span span, double level, double step)
{
    double least = INFINITY;
    for (size_t i = span.first; i < span.end; i++)
        least = fmin(least, copysign(1, step) * (values[i] - level));
    return least;
}

/* The step between two levels, as a multiple of the least that is a change. Up is positive. */
static double step_strength(const double *values, struct span before, struct span after)
{
    struct scatter scatter = {0};
    scatter_add(&scatter, values, before);
    scatter_add(&scatter, values, after);
    double deviation = scatter_deviation(&scatter);
    double from = level_of(values, before, deviation);
    double to = level_of(values, after, deviation);
    double step = to - from;
    if (length_of(after) <= LONGEST_SHORT_LEVEL)
        step =
            copysign(CLAMP(least_move(values, after, from, step) / AGREEMENT, 0, fabs(step)), step);
    if (length_of(before) <= LONGEST_SHORT_LEVEL)
        step =
            copysign(CLAMP(least_move(values, before, to, -step) / AGREEMENT, 0, fabs(step)), step);
    double error = deviation * sqrt(1 / (double)length_of(before) + 1 / (double)length_of(after));
    return step / fmax(LEAST_CHANGE, widened(STEP_SIGMAS, &scatter) * error);
}

/* The same where a side is too short to be a level, with the noise of the runs up to `before`. */
static double jump_strength(const struct changes *changes, const double *values, struct span before,
                            struct span after)
{
    struct scatter scatter = {0};
    scatter_add(&scatter, values, before);
    for (size_t i = changes->levels.count; i-- > 0 && scatter.count < WINDOW;)
        if (changes->levels.items[i].end <= before.first)
            scatter_add(&scatter, values, last_of(changes->levels.items[i]));
    double from = median_over(values, before);
    double step = median_over(values, after) - from;
    if (length_of(after) < SHORTEST_LEVEL)
        step = copysign(fmax(least_move(values, after, from, step), 0), step);
    return step / fmax(LEAST_JUMP, widened(JUMP_SIGMAS, &scatter) * scatter_deviation(&scatter));
}

static double strength(const struct changes *changes, const double *values, struct span before,
                       struct span after)
{
    if (MIN(length_of(before), length_of(after)) < SHORTEST_LEVEL)
        return jump_strength(changes, values, last_of(before), first_of(after));
    return step_strength(values, last_of(before), first_of(after));
}

/* Cuts down to the shortest levels, since a rise and a fall can hide each other from one cut. */
static void cut_finely(struct changes *changes, const double *values, struct span span)
{
    if (length_of(span) < (size_t)2 * SHORTEST_LEVEL) {
        ARRAY_PUSH(NULL, &changes->levels, span);
        return;
    }
    size_t cut =
        length_of(span) > (size_t)2 * WINDOW ? (span.first + span.end) / 2 : best_cut(values, span);
    cut_finely(changes, values, (struct span){span.first, cut});
    cut_finely(changes, values, (struct span){cut, span.end});
}

/* Joins the two neighbours that differ least, for as long as they do not differ in earnest. */
static void join_alike(struct changes *changes, const double *values)
{
    struct span *levels = changes->levels.items;
    double *strengths = heap_allocate(NULL, changes->levels.count, sizeof *strengths);
    for (size_t i = 1; i < changes->levels.count; i++)
        strengths[i] = fabs(strength(changes, values, levels[i - 1], levels[i]));
    while (changes->levels.count > 1) {
        size_t weakest = 1;
        for (size_t i = 2; i < changes->levels.count; i++)
            weakest = strengths[i] < strengths[weakest] ? i : weakest;
        if (strengths[weakest] >= 1)
            break;
        size_t later = --changes->levels.count - weakest;
        levels[weakest - 1].end = levels[weakest].end;
        memmove(&levels[weakest], &levels[weakest + 1], later * sizeof *levels);
        memmove(&strengths[weakest], &strengths[weakest + 1], later * sizeof *strengths);
        for (size_t i = MAX(weakest - 1, 1); i <= weakest && i < changes->levels.count; i++)
            strengths[i] = fabs(strength(changes, values, levels[i - 1], levels[i]));
    }
    heap_free(strengths);
}

/* Each change was first placed with few runs in view; now it has its two whole levels. */
static void place_changes(struct changes *changes, const double *values)
{
    struct span *levels = changes->levels.items;
    for (size_t i = 1; i < changes->levels.count; i++)
        levels[i - 1].end = levels[i].first =
            best_cut(values, (struct span){last_of(levels[i - 1]).first, first_of(levels[i]).end});
}

/* Makes a change at that run if its level differs in earnest before and after. */
static void try_cut(struct changes *changes, const double *values, size_t cut)
{
    for (size_t i = 0; i < changes->levels.count; i++) {
        struct span before = {changes->levels.items[i].first, cut};
        struct span after = {cut, changes->levels.items[i].end};
        if (cut <= before.first || cut >= after.end ||
            fabs(strength(changes, values, before, after)) < 1)
            continue;
        ARRAY_PUSH(NULL, &changes->levels, after);
        struct span *levels = changes->levels.items;
        memmove(&levels[i + 1], &levels[i], (changes->levels.count - 1 - i) * sizeof *levels);
        levels[i] = before;
        levels[i + 1] = after;
        return;
    }
}

/* A level becomes the normal one by being accepted, or by lasting and being no worse. */
static void find_regression(struct changes *changes, const double *values, size_t accepted)
{
    changes->normal = changes->levels.items[0];
    for (size_t i = 1; i < changes->levels.count; i++) {
        struct span level = changes->levels.items[i];
        bool is_accepted = accepted >= level.first && accepted < level.end;
        bool worse = !is_accepted && strength(changes, values, changes->normal, level) >= 1;
        if (worse && !changes->regressed)
            changes->first_bad = level.first;
        changes->regressed = worse;
        if (is_accepted || (!worse && length_of(level) >= LEAST_EARLIER_RUNS))
            changes->normal = level;
    }
}

void changes_find(struct changes *changes, const double *values, size_t count, size_t accepted)
{
    cut_finely(changes, values, (struct span){0, count});
    join_alike(changes, values);
    place_changes(changes, values);
    join_alike(changes, values);
    /* The newest runs, against those since the last change. */
    for (size_t newest = SHORTEST_LEVEL; newest > 0; newest--)
        if (newest < count)
            try_cut(changes, values, count - newest);
    if (accepted != NONE_ACCEPTED)
        try_cut(changes, values, accepted + 1);
    find_regression(changes, values, accepted);
}

void changes_release(struct changes *changes)
{
    ARRAY_RELEASE(&changes->levels);
}
