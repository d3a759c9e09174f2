#include "results/analysis/comparison.h"

#include <stdio.h>

#include "results/analysis/assessment.h"
#include "results/analysis/figures.h"
#include "results/analysis/quantity.h"
#include "results/analysis/shards.h"

#define SHIFT_SIGMAS 4.0

/* The noise that a figure assumes for itself weighs as much as this many repeats. */
#define ASSUMED_NOISE_WEIGHT 2.0

#define FINGERPRINT_SHOWN "%.8s"

static bool is_sound(const struct run *run, const struct findings *findings)
{
    return run->status == RUN_FINISHED && standing_of(run, findings) != STANDING_UNTRUSTED &&
           shards_make_whole(run, findings);
}

static bool load_cohort(struct cohort *cohort, struct store *store, const char *name,
                        struct error *error)
{
    struct catalogue *catalogue = &cohort->catalogue;
    cohort->name = name;
    if (!catalogue_load(catalogue, store, error) ||
        !catalogue_select(catalogue, store, name, error))
        return false;
    bool any_sound = false;
    for (size_t i = 0; i < catalogue->runs.count; i++) {
        const struct run *run = &catalogue->runs.items[i];
        ARRAY_PUSH(NULL, &cohort->findings, (struct findings){0});
        if (!assessment_load_findings(&cohort->findings.items[i], store, run->id, error))
            return false;
        any_sound |= is_sound(run, &cohort->findings.items[i]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < catalogue->runs.count; i++) {
        const struct run *run = &catalogue->runs.items[i];
        struct findings *findings = &cohort->findings.items[i];
        if (any_sound && !is_sound(run, findings)) {
            findings_release(findings);
            cohort->omitted++;
            continue;
        }
        cohort->untrusted |= standing_of(run, findings) >= STANDING_UNTRUSTED;
        catalogue->runs.items[kept] = *run;
        cohort->findings.items[kept++] = *findings;
    }
    catalogue->runs.count = cohort->findings.count = kept;
    return true;
}

enum subject {
    SUBJECT_SCENARIO,
    SUBJECT_CLIENTS,
    SUBJECT_WORLD,
    SUBJECT_BINARY,
    SUBJECT_HOST,
    SUBJECT_SERVER_KIND,
    SUBJECT_SERVER_VERSION,
    SUBJECT_CLOCK,
    SUBJECT_PLANTED_LEAK,
    SUBJECT_COUNT,
};

static const char *const subject_names[] = {"scenario",       "clients", "world",
                                            "binary",         "host",    "kind of server",
                                            "server version", "clock",   "planted leak"};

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
        [SUBJECT_SERVER_VERSION] = {run->server_version, NULL},
        [SUBJECT_CLOCK] = {run->virtual_time ? "virtual" : "real", NULL},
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
        if (!figure)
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

static void add_contrast(struct run_comparison *comparison, const struct figure *figure)
{
    for (size_t i = 0; i < comparison->contrasts.count; i++)
        if (strcmp(comparison->contrasts.items[i].figure->name, figure->name) == 0)
            return;
    struct noise noise = {0};
    struct spread before = measure_spread(&comparison->cohorts[0], figure, &noise);
    struct spread after = measure_spread(&comparison->cohorts[1], figure, &noise);
    struct contrast contrast = {figure, {before, after}, SHIFT_UNMATCHED};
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
    comparison->shifts[contrast.shift]++;
    ARRAY_PUSH(NULL, &comparison->contrasts, contrast);
}

bool comparison_load(struct run_comparison *comparison, struct store *store, const char *before,
                     const char *after, struct error *error)
{
    if (!load_cohort(&comparison->cohorts[0], store, before, error) ||
        !load_cohort(&comparison->cohorts[1], store, after, error))
        return false;
    for (enum subject subject = 0; subject < SUBJECT_COUNT; subject++)
        find_difference(comparison, subject);
    for (const struct cohort *cohort = comparison->cohorts; cohort < comparison->cohorts + 2;
         cohort++) {
        comparison->noise_measured |= cohort->findings.count > 1;
        for (size_t i = 0; i < cohort->findings.count; i++)
            for (size_t j = 0; j < cohort->findings.items[i].figures.count; j++)
                add_contrast(comparison, &cohort->findings.items[i].figures.items[j]);
    }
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
}

enum exit_code comparison_exit_code(const struct run_comparison *comparison)
{
    if (comparison->cohorts[0].untrusted || comparison->cohorts[1].untrusted ||
        comparison->shifts[SHIFT_UNMATCHED] == comparison->contrasts.count)
        return EXIT_RUN_FAILED;
    return comparison->shifts[SHIFT_WORSE] > 0 ? EXIT_VERDICT_FAILED : EXIT_PASSED;
}
