#include "results/analysis/changes.h"

#include <math.h>
#include <string.h>

#include "results/analysis/statistics.h"

/*
 * Runs are taken to scatter about their level as Student's t with few degrees of freedom, so that
 * an odd night costs a fit little. The limits below were tuned with tests/bench/trend_rates_bench.
 */
#define TAIL_FREEDOM 3.0
#define LEAST_SCALE  0.005

/* A step needs a size, and evidence: the logarithm of how much likelier two levels are than one. */
#define LEAST_STEP     0.105
#define LEAST_EVIDENCE 2.6

/* More evidence is needed where a false change is likelier: in a short history; for a long new
 * level, which could have begun on any night; and in a noisy figure, whose noise exceeds
 * LEAST_STEP. */
#define SHORT_HISTORY_EVIDENCE 48.0 /* over the number of runs */
#define LONG_LEVEL_EVIDENCE    3.0  /* for each run, up to twice the shortest level */
#define NOISY_EVIDENCE         7.0  /* in full from NOISY_SCALE on */
#define QUIET_SCALE            0.045
#define NOISY_SCALE            0.0675

/* Each run of a short level must have gone this part of the way, or it is a few odd nights. */
#define AGREEMENT 0.18

/* One or two odd nights can be 1.5 times the usual, so alone they must be 1.73 times it. */
#define LEAST_JUMP     0.55
#define JUMP_PER_SCALE 35.0 /* and more, for all that the scale is over NOISY_SCALE */

/* A history's first few runs are a poor normal, and a step from them must be this much clearer. */
#define EARLY_STRENGTH 2.0

enum {
    SHORTEST_LEVEL = 3,
    LONGEST_SHORT_LEVEL = 4,
    WINDOW = 40, /* runs on either side of a change that have a say in it */
    FIT_ROUNDS = 8,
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

/* Runs that are fitted together. */
struct group {
    double values[2 * WINDOW];
    size_t count;
};

struct fit {
    double centres[2];
    double scale;
    double log_likelihood;
};

static void group_add(struct group *group, const double *values, struct span span, double origin)
{
    for (size_t i = span.first; i < span.end; i++)
        group->values[group->count++] = values[i] - origin;
}

/* The likeliest centres of the values before and from `cut`, with one scale, by reweighting. */
static struct fit fit_levels(const struct group *group, size_t cut)
{
    const double *values = group->values;
    struct fit fit = {
        .centres = {median_of(values, cut), median_of(values + cut, group->count - cut)},
        .scale = QUIET_SCALE};
    for (int round = 0; round < FIT_ROUNDS; round++) {
        double weights[2] = {0}, pulls[2] = {0}, squares = 0;
        for (size_t i = 0; i < group->count; i++) {
            double residual = values[i] - fit.centres[i >= cut];
            double weight = 1 / (TAIL_FREEDOM * fit.scale * fit.scale + residual * residual);
            weights[i >= cut] += weight;
            pulls[i >= cut] += weight * residual;
            squares += weight * residual * residual;
        }
        for (size_t side = 0; side < 2; side++)
            fit.centres[side] += weights[side] > 0 ? pulls[side] / weights[side] : 0;
        fit.scale = fmax(sqrt(squares / (weights[0] + weights[1])), LEAST_SCALE);
    }
    fit.log_likelihood = -(double)group->count * log(fit.scale);
    for (size_t i = 0; i < group->count; i++) {
        double residual = (values[i] - fit.centres[i >= cut]) / fit.scale;
        fit.log_likelihood -= (TAIL_FREEDOM + 1) / 2 * log1p(residual * residual / TAIL_FREEDOM);
    }
    return fit;
}

/* The least that any run of the span has moved from a level, in the direction of `step`. */
static double least_move(const double *values, struct span span, double level, double step)
{
    double least = INFINITY;
    for (size_t i = span.first; i < span.end; i++)
        least = fmin(least, copysign(1, step) * (values[i] - level));
    return least;
}

static double evidence_needed(size_t before, size_t after, double scale)
{
    size_t shorter = MIN(MIN(before, after), (size_t)2 * SHORTEST_LEVEL);
    double noisiness = (scale - QUIET_SCALE) / (NOISY_SCALE - QUIET_SCALE);
    return LEAST_EVIDENCE + SHORT_HISTORY_EVIDENCE / (double)(before + after) +
           LONG_LEVEL_EVIDENCE * (double)(shorter - SHORTEST_LEVEL) +
           NOISY_EVIDENCE * CLAMP(noisiness, 0, 1);
}

/* The step between two levels, as a multiple of the least that is a change. Up is positive. */
static double step_strength(const double *values, struct span before, struct span after)
{
    struct group group = {0};
    group_add(&group, values, before, 0);
    group_add(&group, values, after, 0);
    struct fit two = fit_levels(&group, length_of(before));
    double evidence = two.log_likelihood - fit_levels(&group, group.count).log_likelihood;
    double step = two.centres[1] - two.centres[0];
    double strength =
        fmin(fabs(step) / LEAST_STEP,
             evidence / evidence_needed(length_of(before), length_of(after), two.scale));
    double agreement = AGREEMENT * fmax(fabs(step), LEAST_STEP);
    if (length_of(after) <= LONGEST_SHORT_LEVEL)
        strength = fmin(strength, least_move(values, after, two.centres[0], step) / agreement);
    if (length_of(before) <= LONGEST_SHORT_LEVEL)
        strength = fmin(strength, least_move(values, before, two.centres[1], -step) / agreement);
    return copysign(fmax(strength, 0), step);
}

/* The same where a side is too short to be a level, with the noise of the runs up to `before`. */
static double jump_strength(const struct changes *changes, const double *values, struct span before,
                            struct span after)
{
    double from = median_over(values, before);
    struct group group = {0};
    group_add(&group, values, before, from);
    for (size_t i = changes->levels.count; i-- > 0 && group.count < WINDOW;) {
        struct span level = last_of(changes->levels.items[i]);
        if (level.end <= before.first)
            group_add(&group, values, level, median_over(values, level));
    }
    double step = median_over(values, after) - from;
    if (length_of(after) < SHORTEST_LEVEL)
        step = copysign(fmax(least_move(values, after, from, step), 0), step);
    /* A fit to few runs takes them for quieter than they are. */
    double scale = fit_levels(&group, group.count).scale * (1 + 1 / (double)group.count);
    return step / (LEAST_JUMP + JUMP_PER_SCALE * fmax(scale - NOISY_SCALE, 0));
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

/* Joins the two neighbouring levels that differ least, until every difference that is left is
 * significant. */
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

/* Each change was first placed within a short span. This places it again, using both of its levels
 * in full. */
static void place_changes(struct changes *changes, const double *values)
{
    struct span *levels = changes->levels.items;
    for (size_t i = 1; i < changes->levels.count; i++)
        levels[i - 1].end = levels[i].first =
            best_cut(values, (struct span){last_of(levels[i - 1]).first, first_of(levels[i]).end});
}

/* Makes a change at that run if the levels before and after it differ significantly. */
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
        bool early = changes->normal.end < (size_t)2 * SHORTEST_LEVEL;
        double needed = early ? EARLY_STRENGTH : 1;
        bool worse = !is_accepted && strength(changes, values, changes->normal, level) >= needed;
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
