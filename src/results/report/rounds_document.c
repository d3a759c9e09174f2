#include "results/report/rounds_document.h"

#include "results/analysis/figures.h"
#include "results/analysis/quantity.h"
#include "results/report/comparison_document.h"
#include "results/report/inspection_document.h"
#include "results/report/run_document.h"
#include "results/store/meta.h"

/* Of the upper bound to the lower. */
#define WIDEST_TOLD_RATIO 10.0

enum rounding {
    DOWN = -1,
    NEAREST,
    UP,
};

/* A logarithm as a percentage. A bound is rounded outwards, so that it claims no more. */
static struct phrase phrase_percent(double change, enum rounding rounding)
{
    struct phrase phrase = {""};
    double tenths = 1000 * expm1(change);
    tenths = rounding == NEAREST ? round(tenths) : rounding * ceil(rounding * tenths);
    text_append(phrase.text, sizeof phrase.text, "%+.1f%%", tenths / 10 + 0.0);
    return phrase;
}

static struct phrase phrase_bounds(const struct bounds *change)
{
    struct phrase phrase = {"no useful bounds"};
    if (change->high - change->low < log(WIDEST_TOLD_RATIO)) {
        phrase = phrase_percent(change->low, DOWN);
        text_append(phrase.text, sizeof phrase.text, " to %s",
                    phrase_percent(change->high, UP).text);
    }
    return phrase;
}

static bool leads(const struct contrast *contrast)
{
    return contrast->quiet && contrast->shift != SHIFT_UNMATCHED;
}

static bool has_changed(const struct contrast *contrast)
{
    return contrast->shift == SHIFT_WORSE || contrast->shift == SHIFT_BETTER;
}

struct rounds_summary rounds_summarise(const struct run_comparison *comparison)
{
    struct rounds_summary summary = {""};
    for (size_t i = 0; i < comparison->contrasts.count; i++) {
        const struct contrast *contrast = &comparison->contrasts.items[i];
        if (leads(contrast))
            text_append(summary.text, sizeof summary.text, "%s%s %s (%s)",
                        *summary.text ? ", " : "", contrast->figure->name,
                        phrase_percent(contrast->change.estimate, NEAREST).text,
                        phrase_bounds(&contrast->change).text);
    }
    if (!*summary.text)
        text_copy(summary.text, sizeof summary.text, comparison->reason);
    text_make_printable(summary.text);
    return summary;
}

/* Near zero a figure's scale is no logarithm, so only a quiet one's change is a percentage. */
static const char *change_of(struct document *document, const struct contrast *contrast)
{
    const struct figure *figure = contrast->figure;
    struct phrase change =
        leads(contrast) ? phrase_percent(contrast->change.estimate, NEAREST)
                        : phrase_change(contrast->spreads[0].median, contrast->spreads[1].median,
                                        figure->resolution, figure->unit);
    return document_text(document, "%s", change.text);
}

static const char *list_changes(struct document *document, const struct run_comparison *comparison,
                                enum shift shift)
{
    const char *list = "";
    for (size_t i = 0; i < comparison->contrasts.count; i++) {
        const struct contrast *contrast = &comparison->contrasts.items[i];
        if (contrast->shift == shift)
            list = document_text(document, "%s%s%s %s", list, *list ? ", " : "",
                                 contrast->figure->name, change_of(document, contrast));
    }
    return list;
}

static const char *list_ruled_out(struct document *document,
                                  const struct run_comparison *comparison)
{
    const char *list = "";
    for (size_t i = 0; i < comparison->contrasts.count; i++) {
        const struct contrast *contrast = &comparison->contrasts.items[i];
        if (leads(contrast) && contrast->shift == SHIFT_WITHIN_NOISE)
            list = document_text(
                document, "%s%s more than %s in %s", list, *list ? ", and" : " That rules out",
                phrase_percent(contrast->change.high, UP).text, contrast->figure->name);
    }
    return document_text(document, "%s%s", list, *list ? "." : "");
}

static const char *findings_in_words(struct document *document,
                                     const struct run_comparison *comparison)
{
    size_t rounds = comparison->rounds.counted;
    const char *after = document_text(document, "%zu round%s", rounds, plural((double)rounds));
    if (comparison->shifts[SHIFT_WORSE])
        return document_text(document, "Worse over %s: %s.", after,
                             list_changes(document, comparison, SHIFT_WORSE));
    const char *ruled_out = *comparison->reason ? "" : list_ruled_out(document, comparison);
    if (comparison->shifts[SHIFT_BETTER])
        return document_text(document, "Better over %s: %s.%s", after,
                             list_changes(document, comparison, SHIFT_BETTER), ruled_out);
    return document_text(document, "No figure changed beyond noise in %s.%s", after, ruled_out);
}

static bool add_row(struct document *document, struct table **table,
                    const struct run_comparison *comparison, const struct contrast *contrast,
                    bool in_full)
{
    struct check check = contrast_check(document, comparison, contrast);
    ARRAY_PUSH(NULL, &document->cases, check);
    if (!in_full && !leads(contrast) && !has_changed(contrast))
        return false;
    if (!*table)
        *table = document_table(document, "lrrrrl",
                                CELLS("figure", "base", "on trial", "change", "bounds", "is"));
    struct phrase bounds = leads(contrast) ? phrase_bounds(&contrast->change) : (struct phrase){""};
    table_row(*table, has_changed(contrast) ? check.tone : TONE_PLAIN,
              CELLS(check.name,
                    figure_text(document, contrast->figure, contrast->spreads[0].median),
                    figure_text(document, contrast->figure, contrast->spreads[1].median),
                    change_of(document, contrast), document_text(document, "%s", bounds.text),
                    check.word));
    return true;
}

/* The quiet ones first. Returns how many of the others were judged, and are not listed. */
static size_t add_figures(struct document *document, const struct run_comparison *comparison,
                          bool in_full)
{
    struct table *table = NULL;
    size_t unlisted = 0;
    for (int quiet = 1; quiet >= 0; quiet--) {
        for (size_t i = 0; i < comparison->contrasts.count; i++) {
            const struct contrast *contrast = &comparison->contrasts.items[i];
            if (contrast->quiet == quiet && contrast->figure->side == SIDE_SERVER &&
                !add_row(document, &table, comparison, contrast, in_full))
                unlisted += isfinite(contrast->change.high) != 0;
        }
    }
    return unlisted;
}

static void add_method(struct document *document, const struct run_comparison *comparison,
                       size_t unlisted)
{
    const struct run_description *base = &comparison->cohorts[0].catalogue.runs.items->description;
    const struct run_description *trial = &comparison->cohorts[1].catalogue.runs.items->description;
    const struct rounds *rounds = &comparison->rounds;
    const char *builds[] = {run_meta_value(base, META_BUILD), run_meta_value(trial, META_BUILD)};
    if (builds[0] && builds[1] && strcmp(builds[0], builds[1]) == 0)
        document_fact(document, "same build", "both sides have the same binaries");
    if (unlisted > 0 && !comparison->trial.unjudged)
        document_fact(document, "within noise",
                      document_text(document,
                                    "%zu other figure%s, such as latencies, in which only a large "
                                    "change shows",
                                    unlisted, plural((double)unlisted)));
    document_fact(document, "turns",
                  document_text(document, "%s, with %d client%s on %s; %s", base->scenario,
                                base->clients, plural(base->clients), run_world_name(base),
                                base->host ? base->host : "the machine is not known"));
    if (*rounds->shared_failure)
        document_fact(document, "both failed",
                      document_text(document, "%s, which is therefore not held against the change",
                                    rounds->shared_failure));
    if (rounds->counted < rounds->played)
        document_fact(document, "left out",
                      document_text(document,
                                    "%zu of %zu rounds, in which a run did not finish, or failed "
                                    "generator or workload",
                                    rounds->played - rounds->counted, rounds->played));
}

static const char *build_of(struct document *document, const struct cohort *cohort)
{
    const struct run_description *run = &cohort->catalogue.runs.items->description;
    const char *build = run_meta_value(run, META_BUILD);
    return document_text(document, "%s (build %s)",
                         run->server_version ? run->server_version : cohort->name,
                         build ? build : "unknown");
}

void rounds_document(struct document *document, const struct run_comparison *comparison,
                     bool in_full)
{
    const char *title =
        document_text(document, "%s against %s", build_of(document, &comparison->cohorts[1]),
                      build_of(document, &comparison->cohorts[0]));
    comparison_headline(document, comparison, title, findings_in_words(document, comparison));
    add_method(document, comparison, add_figures(document, comparison, in_full));
    inspection_document_differences(document, comparison);
}
