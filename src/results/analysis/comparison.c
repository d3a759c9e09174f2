#include "results/analysis/comparison.h"

#include <inttypes.h>
#include <stdio.h>

#include "results/analysis/assessment.h"
#include "results/analysis/figures.h"
#include "results/analysis/likeness.h"
#include "results/analysis/quantity.h"
#include "results/analysis/rounds.h"
#include "results/store/meta.h"

#define SHIFT_SIGMAS 4.0

/* The noise that a figure assumes for itself weighs as much as this many repeats. */
#define ASSUMED_NOISE_WEIGHT 2.0

#define FINGERPRINT_SHOWN "%.8s"

#define SAY_REASON(comparison, ...)                                                                \
    text_append((comparison)->reason, sizeof(comparison)->reason, __VA_ARGS__)

/* A run that failed is never left out, since its failure is the news. */
static bool is_left_out(const struct run *run, const struct findings *findings)
{
    return flaw_of(run, findings) != FLAW_NONE && standing_of(run, findings) != STANDING_FAILED;
}

static bool load_cohort(struct cohort *cohort, struct store *store, const char *name,
                        struct error *error)
{
    struct catalogue *catalogue = &cohort->catalogue;
    cohort->name = name;
    if (!catalogue_load(catalogue, store, error) ||
        !catalogue_select(catalogue, store, name, error))
        return false;
    for (size_t i = 0; i < catalogue->runs.count; i++) {
        const struct run *run = &catalogue->runs.items[i];
        ARRAY_PUSH(NULL, &cohort->findings, (struct findings){0});
        if (!assessment_load_findings(&cohort->findings.items[i], store, run->id, error))
            return false;
    }
    return true;
}

static void leave_out_flawed(struct cohort *cohort)
{
    struct catalogue *catalogue = &cohort->catalogue;
    bool any_sound = false;
    for (size_t i = 0; i < catalogue->runs.count; i++)
        any_sound |= flaw_of(&catalogue->runs.items[i], &cohort->findings.items[i]) == FLAW_NONE;
    size_t kept = 0;
    for (size_t i = 0; i < catalogue->runs.count; i++) {
        const struct run *run = &catalogue->runs.items[i];
        struct findings *findings = &cohort->findings.items[i];
        if (any_sound && is_left_out(run, findings)) {
            findings_release(findings);
            cohort->omitted++;
            continue;
        }
        catalogue->runs.items[kept] = *run;
        cohort->findings.items[kept++] = *findings;
    }
    catalogue->runs.count = cohort->findings.count = kept;
}

enum subject {
    SUBJECT_SCENARIO,
    SUBJECT_CLIENTS,
    SUBJECT_WORLD,
    SUBJECT_BINARY,
    SUBJECT_HOST,
    SUBJECT_SERVER_KIND,
    SUBJECT_SERVER_ADDRESS,
    SUBJECT_SERVER_VERSION,
    SUBJECT_SERVER_BUILD,
    SUBJECT_CLOCK,
    SUBJECT_PROFILER,
    SUBJECT_PLANTED_LEAK,
    SUBJECT_COUNT,
};

static const char *const subject_names[] = {
    "scenario",       "clients",        "world",        "binary", "host",     "kind of server",
    "server address", "server version", "server build", "clock",  "profiler", "planted leak"};

struct description {
    char text[200];
};

static const char *or_none(const char *text)
{
    return text && *text ? text : "none";
}

static struct description describe(const struct run_description *run, enum subject subject)
{
    struct phrase clients = phrase_number(run->clients);
    const struct {
        const char *words, *fingerprint;
    } parts[] = {
        [SUBJECT_SCENARIO] = {run->scenario, run->scenario_fingerprint},
        [SUBJECT_CLIENTS] = {clients.text, NULL},
        [SUBJECT_WORLD] = {run_world_name(run), run->world_variant ? NULL : run->world_fingerprint},
        [SUBJECT_BINARY] = {NULL, run->binary_fingerprint},
        [SUBJECT_HOST] = {run->host, run->host_fingerprint},
        [SUBJECT_SERVER_KIND] = {run->server_kind, NULL},
        [SUBJECT_SERVER_ADDRESS] = {run->server_address, NULL},
        [SUBJECT_SERVER_VERSION] = {run->server_version, NULL},
        [SUBJECT_SERVER_BUILD] = {run_meta_value(run, META_BUILD), NULL},
        [SUBJECT_CLOCK] = {run->virtual_time ? "virtual" : "real", NULL},
        [SUBJECT_PROFILER] = {run->profiler, NULL},
        [SUBJECT_PLANTED_LEAK] = {run->planted_leak, NULL},
    };
    const char *words = parts[subject].words;
    const char *fingerprint = parts[subject].fingerprint;
    struct description out;
    if (words && fingerprint)
        snprintf(out.text, sizeof out.text, "%.150s (" FINGERPRINT_SHOWN ")", words, fingerprint);
    else if (fingerprint)
        snprintf(out.text, sizeof out.text, FINGERPRINT_SHOWN, fingerprint);
    else
        text_copy(out.text, sizeof out.text, or_none(words));
    return out;
}

static bool is_described_before(const struct catalogue *catalogue, size_t run, enum subject subject)
{
    const struct run *runs = catalogue->runs.items;
    struct description value = describe(&runs[run].description, subject);
    for (size_t i = 0; i < run; i++)
        if (strcmp(describe(&runs[i].description, subject).text, value.text) == 0)
            return true;
    return false;
}

static void find_difference(struct run_comparison *comparison, enum subject subject)
{
    struct difference difference = {.subject = subject_names[subject]};
    struct description first =
        describe(&comparison->cohorts[0].catalogue.runs.items[0].description, subject);
    bool differs = false;
    for (size_t side = 0; side < 2; side++) {
        const struct catalogue *catalogue = &comparison->cohorts[side].catalogue;
        char *values = difference.values[side];
        for (size_t i = 0; i < catalogue->runs.count; i++) {
            struct description value = describe(&catalogue->runs.items[i].description, subject);
            differs |= strcmp(value.text, first.text) != 0;
            if (!is_described_before(catalogue, i, subject))
                text_append(values, sizeof difference.values[side], "%s%s", *values ? "; " : "",
                            value.text);
        }
    }
    if (differs)
        ARRAY_PUSH(NULL, &comparison->differences, difference);
}

/* Sums over both cohorts, on figure_scale. */
struct noise {
    double squares, freedom; /* between repeats */
    double assumed_variance, runs;
};

static struct spread measure_spread(const struct cohort *cohort, const struct figure *like,
                                    struct noise *noise)
{
    struct spread spread = {.least = NAN, .most = NAN};
    double *values = heap_allocate(NULL, cohort->findings.count, sizeof *values);
    double sum = 0, squares = 0;
    for (size_t i = 0; i < cohort->findings.count; i++) {
        const struct figure *figure = findings_figure(&cohort->findings.items[i], like->name);
        if (!figure || !figures_mean_the_same(figure, like))
            continue;
        double scaled = figure_scale(figure->value, like->resolution);
        double assumed = figure_scale(figure->value + figure->noise, like->resolution) - scaled;
        sum += scaled;
        squares += scaled * scaled;
        noise->assumed_variance += assumed * assumed;
        spread.least = fmin(spread.least, figure->value);
        spread.most = fmax(spread.most, figure->value);
        values[spread.count++] = figure->value;
    }
    if (spread.count > 0) {
        noise->squares += fmax(squares - sum * sum / (double)spread.count, 0);
        noise->freedom += (double)spread.count - 1;
        noise->runs += (double)spread.count;
    }
    spread.median = median_in_place(values, spread.count);
    heap_free(values);
    return spread;
}

/* The figure as the first run of the latest definition has it. */
static const struct figure *newest_figure(const struct run_comparison *comparison,
                                          const struct figure *figure)
{
    for (const struct cohort *cohort = comparison->cohorts; cohort < comparison->cohorts + 2;
         cohort++) {
        for (size_t i = 0; i < cohort->findings.count; i++) {
            const struct figure *other = findings_figure(&cohort->findings.items[i], figure->name);
            if (other && other->definitions.first > figure->definitions.first)
                figure = other;
        }
    }
    return figure;
}

static void add_contrast(struct run_comparison *comparison, const struct figure *figure)
{
    for (size_t i = 0; i < comparison->contrasts.count; i++)
        if (strcmp(comparison->contrasts.items[i].figure->name, figure->name) == 0)
            return;
    struct noise noise = {0};
    const struct figure *newest = newest_figure(comparison, figure);
    struct spread before = measure_spread(&comparison->cohorts[0], newest, &noise);
    struct spread after = measure_spread(&comparison->cohorts[1], newest, &noise);
    struct contrast contrast = {figure, {before, after}, .shift = SHIFT_UNMATCHED};
    if (before.count > 0 && after.count > 0) {
        double variance =
            (noise.squares + ASSUMED_NOISE_WEIGHT * noise.assumed_variance / noise.runs) /
            (noise.freedom + ASSUMED_NOISE_WEIGHT);
        double error = sqrt(variance * (1 / (double)before.count + 1 / (double)after.count));
        double step = figure_scale(after.median, figure->resolution) -
                      figure_scale(before.median, figure->resolution);
        contrast.shift = step > 0 ? SHIFT_WORSE : SHIFT_BETTER;
        if (fabs(step) < fmax(LEAST_CHANGE, SHIFT_SIGMAS * error))
            contrast.shift = SHIFT_WITHIN_NOISE;
    }
    ARRAY_PUSH(NULL, &comparison->contrasts, contrast);
}

/* The server, its machine and the path to it may differ: they are what is being compared. */
static bool check_like(struct run_comparison *comparison, struct store *store,
                       const struct run *run, struct error *error)
{
    static const enum subject fixed[] = {SUBJECT_CLIENTS, SUBJECT_WORLD, SUBJECT_SERVER_KIND,
                                         SUBJECT_CLOCK, SUBJECT_PROFILER};
    const struct run *first = comparison->cohorts[0].catalogue.runs.items;
    enum likeness likeness;
    if (!likeness_of_scenarios(store, first, run, &likeness, error))
        return false;
    const char *subject = likeness == LIKENESS_NONE ? "stages, bots or places" : NULL;
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        if (strcmp(describe(&first->description, fixed[i]).text,
                   describe(&run->description, fixed[i]).text) != 0)
            subject = subject_names[fixed[i]];
    if (subject && !comparison->trial.unlike) {
        comparison->trial.unlike = true;
        *comparison->reason = '\0';
        SAY_REASON(comparison,
                   "Runs %" PRId64 " and %" PRId64 " did not do the same work: they differ in %s.",
                   first->id, run->id, subject);
    }
    return true;
}

static void check_sound(struct run_comparison *comparison, const struct run *run,
                        const struct findings *findings, bool on_trial)
{
    struct trial *trial = &comparison->trial;
    enum flaw flaw = flaw_of(run, findings);
    enum standing standing = on_trial ? standing_of(run, findings) : STANDING_PASSED;
    const struct verdict *cause = standing_cause(run, findings);
    bool is_worst = standing > trial->standing;
    trial->standing = MAX(trial->standing, standing);
    trial->unjudged |= flaw != FLAW_NONE;
    if (!is_worst && (*comparison->reason || flaw == FLAW_NONE))
        return;
    *comparison->reason = '\0';
    if (cause && (flaw == FLAW_NONE || standing == STANDING_FAILED))
        SAY_REASON(comparison, "Run %" PRId64 " %s %s: %s.", run->id,
                   cause->outcome == OUTCOME_FAIL ? "failed" : "could not judge", cause->name,
                   cause->detail);
    else
        SAY_REASON(comparison, "Run %" PRId64 " %s%s.", run->id, flaw_reason(flaw),
                   run->status == RUN_INTERRUPTED ? ": it was interrupted" : "");
}

static void check_work(struct run_comparison *comparison)
{
    struct arena arena = {0};
    struct findings_list lists[2];
    for (size_t side = 0; side < 2; side++) {
        const struct cohort *cohort = &comparison->cohorts[side];
        const struct findings **items =
            ARENA_NEW(&arena, const struct findings *, cohort->findings.count);
        for (size_t i = 0; i < cohort->findings.count; i++)
            items[i] = &cohort->findings.items[i];
        lists[side] = (struct findings_list){items, cohort->findings.count};
    }
    for (size_t side = 0; side < 2 && !comparison->trial.unjudged; side++) {
        struct lost_work work = likeness_find_lost_work(lists[side], lists[!side]);
        comparison->trial.unjudged = work.operation != NULL;
        if (work.operation)
            SAY_REASON(comparison,
                       "%sThe work is not the same: %s succeeded %s times %s, and %s %s.",
                       *comparison->reason ? " " : "", work.operation,
                       phrase_number(work.usual).text, side ? "after" : "before",
                       phrase_number(work.done).text, side ? "before" : "after");
    }
    arena_release(&arena);
}

static bool hold_trial(struct run_comparison *comparison, struct store *store, struct error *error)
{
    for (size_t i = 0; i < comparison->contrasts.count; i++)
        comparison->shifts[comparison->contrasts.items[i].shift]++;
    if (!inner_changes_load(&comparison->inner, store, &comparison->cohorts[0],
                            &comparison->cohorts[1], error))
        return false;
    comparison->trial.worse =
        comparison->shifts[SHIFT_WORSE] > 0 || new_errors_list(&comparison->inner.errors).count > 0;
    for (size_t side = 0; side < 2; side++) {
        const struct cohort *cohort = &comparison->cohorts[side];
        for (size_t i = 0; i < cohort->findings.count; i++)
            check_sound(comparison, &cohort->catalogue.runs.items[i], &cohort->findings.items[i],
                        side == 1);
    }
    bool flawed = comparison->trial.unjudged;
    check_work(comparison);
    if (comparison->shifts[SHIFT_UNMATCHED] == comparison->contrasts.count) {
        comparison->trial.unjudged = true;
        SAY_REASON(comparison, "%s", *comparison->reason ? "" : "They have no figure in common.");
    }
    /* A flaw, such as being a lone shard, is reported in place of the differences that it
     * causes. */
    comparison->trial.unlike = flawed && comparison->trial.standing != STANDING_FAILED;
    for (const struct cohort *cohort = comparison->cohorts; cohort < comparison->cohorts + 2;
         cohort++)
        for (size_t i = 0; i < cohort->catalogue.runs.count; i++)
            if (!check_like(comparison, store, &cohort->catalogue.runs.items[i], error))
                return false;
    return true;
}

bool comparison_load(struct run_comparison *comparison, struct store *store, const char *before,
                     const char *after, struct error *error)
{
    if (!load_cohort(&comparison->cohorts[0], store, before, error) ||
        !load_cohort(&comparison->cohorts[1], store, after, error))
        return false;
    bool in_rounds = rounds_recognise(comparison);
    if (in_rounds)
        rounds_weigh_failures(comparison);
    leave_out_flawed(&comparison->cohorts[0]);
    leave_out_flawed(&comparison->cohorts[1]);
    for (enum subject subject = 0; subject < SUBJECT_COUNT; subject++)
        find_difference(comparison, subject);
    for (const struct cohort *cohort = comparison->cohorts; cohort < comparison->cohorts + 2;
         cohort++) {
        comparison->noise_measured |= cohort->findings.count > 1;
        for (size_t i = 0; i < cohort->findings.count; i++)
            for (size_t j = 0; j < cohort->findings.items[i].figures.count; j++)
                add_contrast(comparison, &cohort->findings.items[i].figures.items[j]);
    }
    if (in_rounds)
        rounds_judge_figures(comparison);
    if (!hold_trial(comparison, store, error))
        return false;
    if (in_rounds)
        rounds_conclude(comparison);
    return true;
}

void comparison_release(struct run_comparison *comparison)
{
    for (struct cohort *cohort = comparison->cohorts; cohort < comparison->cohorts + 2; cohort++) {
        for (size_t i = 0; i < cohort->findings.count; i++)
            findings_release(&cohort->findings.items[i]);
        ARRAY_RELEASE(&cohort->findings);
        catalogue_release(&cohort->catalogue);
    }
    ARRAY_RELEASE(&comparison->differences);
    ARRAY_RELEASE(&comparison->contrasts);
    inner_changes_release(&comparison->inner);
}
