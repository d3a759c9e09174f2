#include "results/report/comparison_document.h"

#include "results/analysis/quantity.h"
#include "results/report/run_document.h"

const char *const shift_names[] = {"noise", "worse", "better", "unmatched"};

static const char *cohort_name(struct document *document, const struct cohort *cohort)
{
    size_t count = cohort->catalogue.runs.count;
    if (count == 1)
        return run_name(document, &cohort->catalogue.runs.items[0]);
    return document_text(document, "\"%s\" (%zu runs)", cohort->name, count);
}

/* Where the worlds differ, the table of differences names them. */
static const char *title_of(struct document *document, const struct run_comparison *comparison)
{
    const char *title =
        document_text(document, "%s against %s", cohort_name(document, &comparison->cohorts[1]),
                      cohort_name(document, &comparison->cohorts[0]));
    for (size_t i = 0; i < comparison->differences.count; i++)
        if (strcmp(comparison->differences.items[i].subject, "world") == 0)
            return title;
    return document_text(document, "%s, on %s", title,
                         run_world_name(&comparison->cohorts[0].catalogue.runs.items->description));
}

static void add_headline(struct document *document, const struct run_comparison *comparison)
{
    const size_t *shifts = comparison->shifts;
    size_t matched = comparison->contrasts.count - shifts[SHIFT_UNMATCHED];
    struct check *headline = &document->headline;
    headline->name = title_of(document, comparison);
    headline->detail = document_text(document,
                                     "%zu of %zu figures got worse beyond noise, and %zu "
                                     "better.",
                                     shifts[SHIFT_WORSE], matched, shifts[SHIFT_BETTER]);
    headline->word = shifts[SHIFT_WORSE] ? "worse" : shifts[SHIFT_BETTER] ? "better" : "alike";
    headline->tone = shifts[SHIFT_WORSE] ? TONE_BAD : TONE_GOOD;
    document->suite = "compare";
    if (!*comparison->reason)
        return;
    bool failed = standing_of_trial(&comparison->trial) == STANDING_FAILED;
    if (failed && !comparison->trial.unjudged) {
        headline->detail = document_text(document, "%s %s", comparison->reason, headline->detail);
        headline->word = shifts[SHIFT_WORSE] ? "worse" : "failed";
    } else {
        headline->detail = document_text(document, "%s", comparison->reason);
        headline->word = failed ? "failed" : "inconclusive";
    }
    headline->tone = failed ? TONE_BAD : TONE_DOUBTFUL;
    ARRAY_PUSH(NULL, &document->cases, *headline);
}

static void add_differences(struct document *document, const struct run_comparison *comparison)
{
    if (comparison->differences.count == 0) {
        document_paragraph(document, "Scenario, world, binary, host and server are the same.");
        return;
    }
    struct table *table = document_table(document, "lll", CELLS("differs in", "before", "after"));
    for (size_t i = 0; i < comparison->differences.count; i++) {
        const struct difference *difference = &comparison->differences.items[i];
        table_row(table, TONE_PLAIN,
                  CELLS(difference->subject, document_text(document, "%s", difference->values[0]),
                        document_text(document, "%s", difference->values[1])));
    }
}

static const char *spread_text(struct document *document, const struct contrast *contrast,
                               size_t side)
{
    const struct spread *spread = &contrast->spreads[side];
    const char *median = document_quantity(document, spread->median, contrast->figure->unit);
    if (spread->count < 2)
        return median;
    double divisor;
    phrase_scaled_unit(spread->median, contrast->figure->unit, &divisor);
    return document_text(document, "%s (%s to %s)", median,
                         phrase_number(spread->least / divisor).text,
                         phrase_number(spread->most / divisor).text);
}

/* Between runs that cannot be compared, a change is shown and not called better or worse. */
static void add_contrast(struct document *document, struct table *table,
                         const struct contrast *contrast, bool judged)
{
    static const enum tone of_row[] = {TONE_PLAIN, TONE_BAD, TONE_GOOD, TONE_PLAIN};
    static const enum tone of_case[] = {TONE_GOOD, TONE_BAD, TONE_GOOD, TONE_PLAIN};
    const struct figure *figure = contrast->figure;
    const char *name = document_text(document, "%s", figure->name);
    const char *before = spread_text(document, contrast, 0);
    const char *after = spread_text(document, contrast, 1);
    enum shift shift = judged ? contrast->shift : SHIFT_UNMATCHED;
    const char *word = judged ? shift_names[shift] : "not judged";
    const char *change =
        document_text(document, "%s",
                      phrase_change(contrast->spreads[0].median, contrast->spreads[1].median,
                                    figure->resolution, figure->unit)
                          .text);
    table_row(table, of_row[shift], CELLS(name, change, word, before, after));
    ARRAY_PUSH(NULL, &document->cases,
               (struct check){word, of_case[shift], name,
                              document_text(document, "from %s to %s: %s", before, after, word)});
}

void comparison_document(struct document *document, const struct run_comparison *comparison)
{
    add_headline(document, comparison);
    add_differences(document, comparison);
    for (enum side side = 0; side <= SIDE_GENERATOR; side++) {
        struct table *table = NULL;
        for (size_t i = 0; i < comparison->contrasts.count; i++) {
            if (comparison->contrasts.items[i].figure->side != side)
                continue;
            if (!table)
                table =
                    document_table(document, "lrlrr",
                                   CELLS(side == SIDE_SERVER ? "the server's" : "the generator's",
                                         "change", "is", "before", "after"));
            add_contrast(document, table, &comparison->contrasts.items[i],
                         !comparison->trial.unlike && !comparison->trial.unjudged);
        }
    }
    document_paragraph(document,
                       comparison->noise_measured
                           ? "Each value is the median of a label's runs, with their range; the "
                             "noise comes from that spread."
                           : "With one run a side the noise is assumed, and only a large change "
                             "stands out. Give three or more runs one --label to measure it.");
    size_t omitted = comparison->cohorts[0].omitted + comparison->cohorts[1].omitted;
    if (omitted > 0)
        document_paragraph(
            document,
            document_text(
                document,
                "Left out: %zu run%s that did not finish, lacked shards, or failed the generator "
                "or the workload verdict.",
                omitted, plural((double)omitted)));
}
