#include "results/analysis/rounds.h"

#include <stdlib.h>

#include "results/analysis/figures.h"
#include "results/store/meta.h"

/* The chance of a false alarm: for each quiet figure, and for all the others together. */
#define QUIET_ERROR_RATE  0.02
#define OTHERS_ERROR_RATE 0.01

/* Two processes of one build differ for as long as they live, by how each was compiled and laid
 * out. No number of rounds shows that, so it is added to the bounds. Like all below, it is a
 * logarithm. */
#define QUIET_PROCESS_BIAS  0.01
#define OTHERS_PROCESS_BIAS 0.2
#define MEMORY_PROCESS_BIAS 0.4

/* No more rounds are needed once the first is ruled out; "alike" needs the second ruled out. */
#define NEGLIGIBLE_CHANGE log(1.05)
#define TOLERABLE_CHANGE  log(1.1)

/* With more of the rounds spoiled, those that are left may be the server's good moments. */
#define MOST_SPOILED_SHARE 0.34

enum {
    /* A rare fault that both builds have shows so often on one side alone once in 16 times. */
    CONVICTING_TURNS = 4,
    ROUNDS_TO_SHOW_SPOILING = 8,
};

static const char *const quiet_figures[] = {FIGURE_CPU_PER_OPERATION,
                                            FIGURE_ALLOCATED_PER_OPERATION, FIGURE_CAPACITY};

/* 0 if it has none. */
static size_t round_of(const struct run *run)
{
    const char *text = run_meta_value(&run->description, META_ROUND);
    return text ? strtoul(text, NULL, 10) : 0;
}

static bool is_side_of(const struct cohort *cohort, const char *versus)
{
    for (size_t i = 0; i < cohort->catalogue.runs.count; i++) {
        const struct run *run = &cohort->catalogue.runs.items[i];
        const char *its = run_meta_value(&run->description, META_VERSUS);
        if (!its || strcmp(its, versus) != 0 || round_of(run) == 0 || !run->description.label ||
            !strstr(cohort->name, run->description.label))
            return false;
    }
    return true;
}

bool rounds_recognise(struct run_comparison *comparison)
{
    const struct cohort *cohorts = comparison->cohorts;
    const struct catalogue *before = &cohorts[0].catalogue, *after = &cohorts[1].catalogue;
    const char *versus = run_meta_value(&before->runs.items->description, META_VERSUS);
    if (!versus || !is_side_of(&cohorts[0], versus) || !is_side_of(&cohorts[1], versus) ||
        before->runs.items->id == after->runs.items->id)
        return false;
    const struct run *last = &after->runs.items[after->runs.count - 1];
    comparison->rounds.played = after->runs.count; /* the base may have begun another */
    comparison->rounds.time_spent = run_meta_value(&last->description, META_LAST_ROUND);
    return true;
}

static bool any_turn_failed(const struct cohort *cohort, const char *name)
{
    for (size_t i = 0; i < cohort->findings.count; i++) {
        const struct verdict *verdict = findings_verdict(&cohort->findings.items[i], name);
        if (verdict && verdict->outcome == OUTCOME_FAIL)
            return true;
    }
    return false;
}

static bool has_new_exception(const struct cohort *base, const struct findings *turn)
{
    struct new_errors errors = {0};
    for (size_t i = 0; i < base->findings.count; i++)
        new_errors_add_earlier(&errors, &base->findings.items[i]);
    new_errors_add_on_trial(&errors, turn);
    bool any = new_errors_list(&errors).count > 0;
    new_errors_release(&errors);
    return any;
}

void rounds_weigh_failures(struct run_comparison *comparison)
{
    const struct cohort *base = &comparison->cohorts[0], *trial = &comparison->cohorts[1];
    for (size_t i = 0; i < trial->findings.count; i++) {
        struct findings *turn = &trial->findings.items[i];
        bool fails = has_new_exception(base, turn);
        for (size_t j = 0; j < turn->verdicts.count; j++) {
            struct verdict *verdict = &turn->verdicts.items[j];
            if (verdict->outcome != OUTCOME_FAIL || strcmp(verdict->name, VERDICT_GENERATOR) == 0)
                continue;
            if (!any_turn_failed(base, verdict->name)) {
                fails = true;
            } else if (strcmp(verdict->name, VERDICT_WORKLOAD) != 0) {
                verdict->outcome = OUTCOME_PASS;
                text_copy(comparison->rounds.shared_failure,
                          sizeof comparison->rounds.shared_failure, verdict->name);
            }
        }
        comparison->rounds.failing += fails;
    }
}

struct pair {
    const struct findings *before, *after;
};

/* Of the rounds in which neither turn was flawed. Free them with heap_free. */
static struct pair *find_pairs(const struct cohort *cohorts, size_t *count)
{
    const struct run *before = cohorts[0].catalogue.runs.items;
    const struct run *after = cohorts[1].catalogue.runs.items;
    struct pair *pairs = heap_allocate(NULL, cohorts[0].findings.count, sizeof *pairs);
    *count = 0;
    for (size_t i = 0, j = 0; i < cohorts[0].findings.count && j < cohorts[1].findings.count;) {
        struct pair pair = {&cohorts[0].findings.items[i], &cohorts[1].findings.items[j]};
        size_t first = round_of(&before[i]), second = round_of(&after[j]);
        if (first == second && flaw_of(&before[i], pair.before) == FLAW_NONE &&
            flaw_of(&after[j], pair.after) == FLAW_NONE)
            pairs[(*count)++] = pair;
        i += first <= second;
        j += second <= first;
    }
    return pairs;
}

static bool is_quiet(const struct figure *figure)
{
    for (size_t i = 0; i < COUNT_OF(quiet_figures); i++)
        if (strcmp(figure->name, quiet_figures[i]) == 0)
            return true;
    return false;
}

static double process_bias(const struct contrast *contrast)
{
    if (contrast->quiet)
        return QUIET_PROCESS_BIAS;
    return strcmp(contrast->figure->unit, "bytes") == 0 ? MEMORY_PROCESS_BIAS : OTHERS_PROCESS_BIAS;
}

/* NaN unless both turns have the figure. A quiet one is far from zero, and needs no resolution. */
static double change_in(const struct pair *pair, const struct contrast *contrast)
{
    const struct figure *before = findings_figure(pair->before, contrast->figure->name);
    const struct figure *after = findings_figure(pair->after, contrast->figure->name);
    if (!before || !after || !figures_mean_the_same(before, after))
        return NAN;
    if (contrast->quiet)
        return log(after->value / before->value);
    double resolution = fmax(before->resolution, after->resolution);
    return figure_scale(after->value, resolution) - figure_scale(before->value, resolution);
}

static void judge_figure(struct contrast *contrast, const struct pair *pairs,
                         const struct rounds *rounds, double error_rate)
{
    double *changes = heap_allocate(NULL, rounds->counted, sizeof *changes);
    size_t count = 0;
    for (size_t i = 0; i < rounds->counted; i++) {
        changes[count] = change_in(&pairs[i], contrast);
        count += isfinite(changes[count]) != 0;
    }
    struct bounds *change = &contrast->change;
    *change = sequential_mean(changes, count, error_rate, rounds->time_spent);
    change->low -= process_bias(contrast);
    change->high += process_bias(contrast);
    heap_free(changes);

    /* Both sides had one generator, so only the server's figures can get better or worse. */
    contrast->shift = count > 0 ? SHIFT_WITHIN_NOISE : SHIFT_UNMATCHED;
    if (contrast->figure->side == SIDE_SERVER && (change->low > 0 || change->high < 0))
        contrast->shift = change->low > 0 ? SHIFT_WORSE : SHIFT_BETTER;
}

void rounds_judge_figures(struct run_comparison *comparison)
{
    struct pair *pairs = find_pairs(comparison->cohorts, &comparison->rounds.counted);
    double others_rate = OTHERS_ERROR_RATE / (double)comparison->contrasts.count;
    for (size_t i = 0; i < comparison->contrasts.count; i++) {
        struct contrast *contrast = &comparison->contrasts.items[i];
        contrast->quiet = is_quiet(contrast->figure);
        judge_figure(contrast, pairs, &comparison->rounds,
                     contrast->quiet ? QUIET_ERROR_RATE : others_rate);
    }
    heap_free(pairs);
}

/* Whether more rounds might yet show it to be worse, or better. */
static bool is_open(const struct contrast *contrast)
{
    if (contrast->shift != SHIFT_WITHIN_NOISE || contrast->figure->side != SIDE_SERVER)
        return false;
    if (contrast->quiet)
        return fmax(contrast->change.high, -contrast->change.low) > NEGLIGIBLE_CHANGE;
    return contrast->change.estimate > 2 * process_bias(contrast);
}

/* Why the rounds so far cannot show that the build is no worse; or NULL. */
static const char *find_doubt(const struct run_comparison *comparison, bool any_open)
{
    const struct rounds *rounds = &comparison->rounds;
    double most_left_open = NAN;
    for (size_t i = 0; i < comparison->contrasts.count; i++) {
        const struct contrast *contrast = &comparison->contrasts.items[i];
        if (contrast->quiet && contrast->shift != SHIFT_UNMATCHED)
            most_left_open = fmax(most_left_open, contrast->change.high);
    }
    if ((double)(rounds->played - rounds->counted) > MOST_SPOILED_SHARE * (double)rounds->played)
        return "Too many rounds had a run that did not finish, or failed generator or workload.";
    if (comparison->trial.standing == STANDING_INCONCLUSIVE && rounds->failing > 0)
        return "Too few turns failed to tell the build from chance.";
    if (isnan(most_left_open))
        return "The runs have no figure of the server's CPU, allocation or capacity.";
    if (any_open && !rounds->time_spent)
        return "The answer is not clear yet.";
    if (most_left_open > TOLERABLE_CHANGE)
        return "The rounds were too few or too noisy to rule out 10% more; give it shorter "
               "turns, a quieter machine or more --versus-time.";
    return NULL;
}

void rounds_conclude(struct run_comparison *comparison)
{
    struct rounds *rounds = &comparison->rounds;
    struct trial *trial = &comparison->trial;
    bool any_open = false;
    for (size_t i = 0; i < comparison->contrasts.count; i++)
        any_open |= is_open(&comparison->contrasts.items[i]);
    if (rounds->failing >= CONVICTING_TURNS) {
        *trial = (struct trial){.standing = STANDING_FAILED};
    } else if (rounds->failing > 0 && (trial->standing == STANDING_FAILED || trial->worse)) {
        trial->standing = STANDING_INCONCLUSIVE;
        trial->worse = comparison->shifts[SHIFT_WORSE] > 0;
    }
    bool hopeless =
        (rounds->played >= CONVICTING_TURNS && (trial->unlike || trial->unjudged)) ||
        (rounds->played >= ROUNDS_TO_SHOW_SPOILING && 2 * rounds->counted < rounds->played);
    bool failed = standing_of_trial(trial) == STANDING_FAILED;
    const char *doubt = failed ? NULL : find_doubt(comparison, any_open);
    rounds->settled = rounds->time_spent || hopeless || !doubt;
    trial->unjudged |= doubt != NULL;
    if (doubt && !*comparison->reason)
        text_copy(comparison->reason, sizeof comparison->reason, doubt);
}
