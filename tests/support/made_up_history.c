#include "support/made_up_history.h"

#include "results/analysis/changes.h"
#include "support/made_up_run.h"

#define STEP_NOISE    0.05
#define OUTLIER_ODDS  0.02
#define OUTLIER_RATIO 1.5

enum {
    TAIL_FREEDOM = 5
};

/* The deviations of a run's figures from run to run, on figure_scale, as docs/verdicts.md says
 * they were measured. */
static const struct {
    double noise;
    int figures;
} mix[] = {{0.01, 30}, {0.025, 2}, {0.06, 2}, {0.09, 3}, {0.13, 3}, {0.22, 1}, {0.4, 3}, {1, 3}};

/* Student's t scaled to that deviation, and now and then an odd night on top. */
static double night(struct random *random, double noise)
{
    double squares = 0;
    for (int i = 0; i < TAIL_FREEDOM; i++)
        squares += pow(made_up_normal(random), 2);
    double value = noise * made_up_normal(random) * sqrt((TAIL_FREEDOM - 2) / squares);
    if (random_unit(random) < OUTLIER_ODDS)
        value += log(random_between(random, 1, OUTLIER_RATIO));
    return value;
}

static double *history(struct random *random, size_t count, double noise)
{
    double *values = heap_allocate(NULL, count, sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = night(random, noise);
    return values;
}

/* The first bad run, or 0 if there is no alarm. */
static size_t alarm_at(const double *values, size_t count)
{
    struct changes changes = {0};
    changes_find(&changes, values, count, NONE_ACCEPTED);
    changes_release(&changes);
    return changes.regressed ? changes.first_bad : 0;
}

int made_up_false_alarms(size_t earlier, int trials)
{
    int alarms = 0;
    for (int trial = 0; trial < trials; trial++) {
        struct random random = random_stream((uint64_t)trial, earlier);
        bool alarmed = false;
        for (size_t i = 0; i < COUNT_OF(mix); i++) {
            for (int figure = 0; figure < mix[i].figures; figure++) {
                double *values = history(&random, earlier + 1, mix[i].noise);
                alarmed |= alarm_at(values, earlier + 1) != 0;
                heap_free(values);
            }
        }
        alarms += alarmed;
    }
    return alarms;
}

int made_up_catches(size_t earlier, int trials, double factor, size_t nights)
{
    int catches = 0;
    for (int trial = 0; trial < trials; trial++) {
        struct random random = random_stream((uint64_t)trial, earlier);
        double *values = history(&random, earlier + nights, STEP_NOISE);
        size_t first_bad = 0;
        for (size_t i = earlier; i < earlier + nights && !first_bad; i++) {
            values[i] += log(factor);
            first_bad = alarm_at(values, i + 1);
        }
        catches += first_bad + 1 >= earlier && first_bad <= earlier + 1;
        heap_free(values);
    }
    return catches;
}
