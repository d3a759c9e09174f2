#include "results/analysis/trend.h"

#include <inttypes.h>

#include "base/text.h"
#include "results/analysis/assessment.h"
#include "results/analysis/figures.h"
#include "results/analysis/likeness.h"
#include "results/analysis/quantity.h"
#include "results/store/meta.h"

const struct omission_info omission_table[] = {
    [OMISSION_UNFINISHED] = {"unfinished", "did not finish"},
    [OMISSION_GENERATOR] = {"generator", "failed the generator verdict"},
    [OMISSION_MACHINE] = {"machine", "ran on another class of machine"},
    [OMISSION_SCENARIO] = {"scenario", "had other settings"},
    [OMISSION_WORLD] = {"world", "had another world"},
    [OMISSION_CLOCK] = {"clock", "ran on the other clock"},
    [OMISSION_SERVER_KIND] = {"server_kind", "faced another kind of server"},
    [OMISSION_SHARDS] = {"shards", "did not have all the shards of a run together"},
    [OMISSION_SERVER] = {"server", "faced a server at another address"},
    [OMISSION_WORKLOAD] = {"workload", "did not do the work that was asked for"},
    [OMISSION_PROFILER] = {"profiler", "differed in whether, or by what, the server was profiled"},
    [OMISSION_VERSUS] = {"versus", "took a turn in a --versus"},
};

#define SAY_UNJUDGED(trend, ...)                                                                   \
    text_append((trend)->unjudged, sizeof(trend)->unjudged, __VA_ARGS__)

/* OMISSION_COUNT if they can be compared. */
static enum omission difference(const struct run_description *a, const struct run_description *b,
                                enum likeness scenarios)
{
    if (run_meta_value(a, META_VERSUS))
        return OMISSION_VERSUS;
    if (!text_same(a->testbed, b->testbed) ||
        (text_same(a->testbed, "") && !text_same(a->host_fingerprint, b->host_fingerprint)))
        return OMISSION_MACHINE;
    if (a->virtual_time != b->virtual_time)
        return OMISSION_CLOCK;
    if (!text_same(a->server_kind, b->server_kind))
        return OMISSION_SERVER_KIND;
    if (!text_same(a->profiler, b->profiler))
        return OMISSION_PROFILER;
    if (!likeness_of_servers(a, b))
        return OMISSION_SERVER;
    if (scenarios != LIKENESS_OF_SETTINGS)
        return OMISSION_SCENARIO;
    return text_same(run_world_identity(a), run_world_identity(b)) ? OMISSION_COUNT
                                                                   : OMISSION_WORLD;
}

/* A run that is still going, or that tried a build out, is the newest only for want of another. */
static bool is_candidate(const struct run *run)
{
    return run->status != RUN_RUNNING && !run_meta_value(&run->description, META_VERSUS);
}

static bool find_newest(struct trend *trend, const struct store *store,
                        const struct trend_question *question, struct error *error)
{
    struct suggestion suggestion = {.word = question->scenario};
    for (size_t i = 0; i < trend->catalogue.runs.count; i++) {
        const struct run *run = &trend->catalogue.runs.items[i];
        suggestion_offer(&suggestion, run->description.scenario);
        if (text_same(run->description.scenario, question->scenario) &&
            (!question->testbed || text_same(run->description.testbed, question->testbed)) &&
            (is_candidate(run) || !trend->newest || !is_candidate(trend->newest)))
            trend->newest = run;
    }
    if (trend->newest)
        return true;
    if (suggestion.best && !text_same(suggestion.best, question->scenario))
        return error_input(error, "%s has no run of \"%s\"; did you mean \"%s\"?",
                           store_path(store), question->scenario, suggestion.best);
    return error_input(error, "%s has no run of \"%s\"%s%s; portalstorm runs lists what it has",
                       store_path(store), question->scenario,
                       question->testbed ? " on the testbed " : "",
                       question->testbed ? question->testbed : "");
}

static void note_newest(struct trend *trend, const struct findings *findings)
{
    const struct verdict *cause = standing_cause(trend->newest, findings);
    trend->trial.standing = standing_of(trend->newest, findings);
    if (cause)
        text_append(trend->shortfall, sizeof trend->shortfall, "run %" PRId64 " %s %s: %s",
                    trend->newest->id,
                    cause->outcome == OUTCOME_FAIL ? "failed" : "could not judge", cause->name,
                    cause->detail);
}

static bool consider_run(struct trend *trend, struct store *store, const struct run *run,
                         struct error *error)
{
    static const enum omission of_flaw[] = {[FLAW_NONE] = OMISSION_COUNT,
                                            [FLAW_UNFINISHED] = OMISSION_UNFINISHED,
                                            [FLAW_SHARDS] = OMISSION_SHARDS,
                                            [FLAW_GENERATOR] = OMISSION_GENERATOR,
                                            [FLAW_WORKLOAD] = OMISSION_WORKLOAD};
    struct trend_run entry = {.run = run};
    enum likeness scenarios;
    if (!likeness_of_scenarios(store, run, trend->newest, &scenarios, error))
        return false;
    enum omission omission = difference(&run->description, &trend->newest->description, scenarios);
    bool needs_findings =
        run == trend->newest || (omission == OMISSION_COUNT && run->status == RUN_FINISHED);
    bool loaded =
        !needs_findings || assessment_load_findings(&entry.findings, store, run->id, error);
    if (run == trend->newest)
        note_newest(trend, &entry.findings);
    if (omission == OMISSION_COUNT || run_lone_shard(&run->description))
        omission = of_flaw[flaw_of(run, &entry.findings)];
    if (loaded && omission == OMISSION_COUNT) {
        ARRAY_PUSH(NULL, &trend->runs, entry);
        return true;
    }
    findings_release(&entry.findings);
    if (loaded)
        trend->omitted[omission]++;
    if (loaded && run == trend->newest)
        SAY_UNJUDGED(trend, "the newest run, %" PRId64 ", %s", run->id,
                     omission_table[omission].reason);
    return loaded;
}

static void add_history(struct trend *trend, const struct figure *newest)
{
    size_t most = trend->runs.count;
    struct history history = {.figure = newest,
                              .runs = ARENA_NEW(&trend->arena, size_t, most),
                              .values = ARENA_NEW(&trend->arena, double, most)};
    double *scaled = heap_allocate(NULL, most, sizeof *scaled);
    size_t accepted = NONE_ACCEPTED;
    for (size_t i = 0; i < most; i++) {
        const struct figure *figure = findings_figure(&trend->runs.items[i].findings, newest->name);
        if (!figure || !figures_mean_the_same(figure, newest))
            continue;
        accepted = figure->accepted ? history.count : accepted;
        scaled[history.count] = figure->resolution;
        history.runs[history.count] = i;
        history.values[history.count++] = figure->value;
    }
    double resolution = median_in_place(scaled, history.count);
    for (size_t i = 0; i < history.count; i++)
        scaled[i] = figure_scale(history.values[i], resolution);
    history.judged = history.count > LEAST_EARLIER_RUNS;
    if (history.judged)
        changes_find(&history.changes, scaled, history.count, accepted);
    heap_free(scaled);
    trend->regressions += history.changes.regressed;
    ARRAY_PUSH(NULL, &trend->histories, history);
}

static void add_histories(struct trend *trend, const struct trend_question *question)
{
    size_t count = trend->runs.count;
    const struct findings *last = count > 0 ? &trend->runs.items[count - 1].findings : NULL;
    for (size_t i = 0; last && i < last->figures.count; i++)
        if (question->sides[last->figures.items[i].side])
            add_history(trend, &last->figures.items[i]);
    const struct findings *before = count > 1 ? &trend->runs.items[count - 2].findings : NULL;
    for (size_t i = 0; before && i < before->figures.count; i++) {
        const struct figure *figure = &before->figures.items[i];
        if (question->sides[figure->side] && !findings_figure(last, figure->name))
            ARRAY_PUSH(NULL, &trend->vanished, figure->name);
    }
}

static struct lost_work find_lost_work(const struct trend *trend)
{
    size_t count = trend->runs.count;
    const struct findings **items = heap_allocate(NULL, count, sizeof(const struct findings *));
    for (size_t i = 0; i < count; i++)
        items[i] = &trend->runs.items[i].findings;
    struct lost_work work = likeness_find_lost_work((struct findings_list){items, count - 1},
                                                    (struct findings_list){items + count - 1, 1});
    heap_free(items);
    return work;
}

static void check_newest(struct trend *trend, const struct trend_question *question)
{
    const struct run *newest = trend->newest;
    double age = (double)question->now - (double)newest->description.started_at;
    bool any_judged = false;
    for (size_t i = 0; i < trend->histories.count; i++)
        any_judged |= trend->histories.items[i].judged;
    trend->trial.unlike = age > question->max_age;
    if (trend->trial.unlike) {
        *trend->unjudged = '\0';
        SAY_UNJUDGED(trend, "the newest run, %" PRId64 ", began %s ago, and --max-age is %s",
                     newest->id, duration_text(age).text, duration_text(question->max_age).text);
    }
    if (*trend->unjudged)
        return;
    struct lost_work work = find_lost_work(trend);
    if (work.operation)
        SAY_UNJUDGED(trend,
                     "run %" PRId64 " did not do the usual work: %s succeeded %s times, against %s "
                     "in earlier runs",
                     newest->id, work.operation, phrase_number(work.done).text,
                     phrase_number(work.usual).text);
    else if (trend->runs.count <= LEAST_EARLIER_RUNS)
        SAY_UNJUDGED(trend, "run %" PRId64 " has %zu earlier run%s like it, and it takes %d",
                     newest->id, trend->runs.count - 1, plural((double)trend->runs.count - 1),
                     LEAST_EARLIER_RUNS);
    else if (!any_judged)
        SAY_UNJUDGED(trend, "run %" PRId64 " has no figure that %d earlier runs have too",
                     newest->id, LEAST_EARLIER_RUNS);
}

static void find_new_errors(struct trend *trend)
{
    for (size_t i = 0; i < trend->runs.count; i++) {
        const struct trend_run *run = &trend->runs.items[i];
        if (run->run == trend->newest)
            new_errors_add_on_trial(&trend->errors, &run->findings);
        else
            new_errors_add_earlier(&trend->errors, &run->findings);
    }
}

bool trend_load(struct trend *trend, struct store *store, const struct trend_question *question,
                struct error *error)
{
    if (!catalogue_load(&trend->catalogue, store, error) ||
        !find_newest(trend, store, question, error))
        return false;
    for (const struct run *run = trend->catalogue.runs.items; run <= trend->newest; run++)
        if (text_same(run->description.scenario, question->scenario) &&
            !consider_run(trend, store, run, error))
            return false;
    add_histories(trend, question);
    if (question->sides[SIDE_SERVER])
        find_new_errors(trend);
    check_newest(trend, question);
    trend->trial.unjudged = *trend->unjudged;
    trend->trial.worse = trend->regressions > 0 || new_errors_list(&trend->errors).count > 0;
    return true;
}

void trend_release(struct trend *trend)
{
    for (size_t i = 0; i < trend->runs.count; i++)
        findings_release(&trend->runs.items[i].findings);
    for (size_t i = 0; i < trend->histories.count; i++)
        changes_release(&trend->histories.items[i].changes);
    ARRAY_RELEASE(&trend->runs);
    ARRAY_RELEASE(&trend->histories);
    ARRAY_RELEASE(&trend->vanished);
    new_errors_release(&trend->errors);
    catalogue_release(&trend->catalogue);
    arena_release(&trend->arena);
    *trend = (struct trend){0};
}

bool trend_accept(const struct trend *trend, struct store *store, const char *figure,
                  struct error *error)
{
    bool all = text_same(figure, "all");
    bool found = all;
    struct suggestion suggestion = {.word = figure};
    for (size_t i = 0; i < trend->histories.count; i++) {
        const struct history *history = &trend->histories.items[i];
        const char *name = history->figure->name;
        suggestion_offer(&suggestion, name);
        if (all ? !history->changes.regressed : !text_same(name, figure))
            continue;
        found = true;
        if (!findings_accept(store, history_run(trend, history, history->count - 1)->id, name,
                             error))
            return false;
    }
    if (!found && suggestion.best)
        return error_input(error, "--accept: there is no figure \"%s\"; did you mean \"%s\"?",
                           figure, suggestion.best);
    return found || error_input(error,
                                "--accept takes \"all\" or a figure that trend names, not "
                                "\"%s\"",
                                figure);
}

double history_level(const struct history *history, struct span span)
{
    return median_of(history->values + span.first, span.end - span.first);
}
