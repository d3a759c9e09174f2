#include "results/report/inspection_document.h"

#include "results/analysis/coincidence.h"
#include "results/analysis/measure.h"
#include "results/analysis/quantity.h"

/* A profile of less of the time under load, or of the server's CPU time then, says so. */
#define WHOLE_COVER     0.9
#define WHOLE_CPU_COVER 0.75

enum {
    SUMMARY_FUNCTIONS = 5,
    LISTED_FUNCTIONS = 20,
    LISTED_RISES = 8,
    LISTED_FALLS = 4,
    LISTED_THREADS = 3,
    LISTED_SPIKES = 20,
    LISTED_TYPES = 20,
};

static const char *percent(struct document *document, double part, double whole)
{
    return document_text(document, "%.1f%%", 100 * part / whole);
}

static const char *short_name(struct document *document, const struct function_time *time)
{
    return document_text(document, "%s", function_short_name(time->function));
}

/* ---- The profile ---- */

/* By the system's count, without the final logoff. */
static double cpu_seconds_under_load(const struct record *record)
{
    double seconds = 0;
    for (size_t i = 1; i < record->samples.count; i++) {
        const struct counter_sample *sample = &record->samples.items[i];
        double rise = sample->value[COUNTER_SERVER_CPU_SECONDS] -
                      sample[-1].value[COUNTER_SERVER_CPU_SECONDS];
        for (size_t j = 0; rise > 0 && j < record->stages.count; j++) {
            const struct stage *stage = &record->stages.items[j];
            if (stage_is_under_load(stage) && sample[-1].elapsed >= stage->start &&
                sample->elapsed <= stage->end)
                seconds += rise;
        }
    }
    return seconds;
}

static const char *about_profile(struct document *document, const struct assessment *assessment)
{
    const struct record *record = &assessment->record;
    const struct profile *profile = &assessment->profile;
    double seconds = profile->seconds[PROFILE_CALM], whole = measure_seconds_under_load(record);
    double cost = measure_rate(record, COUNTER_PROFILER_CPU_SECONDS);
    const char *text = document_text(document, "%s of CPU time in %s",
                                     phrase_quantity(profile_cpu_seconds(profile), "s").text,
                                     duration_text(round(seconds)).text);
    if (seconds < WHOLE_COVER * whole)
        text = document_text(document, "%s of the %s", text, duration_text(round(whole)).text);
    text = document_text(document, "%s under load, by %s", text, record->run.description.profiler);
    double used = cpu_seconds_under_load(record);
    if (profile_cpu_seconds(profile) < WHOLE_CPU_COVER * used)
        text = document_text(document, "%s, which saw only %s of what the server used", text,
                             percent(document, profile_cpu_seconds(profile), used));
    return isnan(cost) ? text
                       : document_text(document, "%s; the tools took %s of a core", text,
                                       percent(document, cost, 1));
}

static void add_hottest_facts(struct document *document, const struct profile *profile)
{
    char threads[256] = "";
    size_t function_count = 0, thread_count = 0;
    for (size_t i = 0; i < profile->functions.count; i++) {
        const struct function_time *time = &profile->functions.items[i];
        const char *share =
            percent(document, function_self_seconds(time), profile_cpu_seconds(profile));
        if (function_self_seconds(time) == 0)
            break;
        if (name_is_aces(time->function) && function_count++ < SUMMARY_FUNCTIONS)
            document_fact(document, function_count == 1 ? "hottest" : "",
                          document_text(document, "%s %s", share, short_name(document, time)));
        else if (!name_is_aces(time->function) && thread_count++ < LISTED_THREADS)
            text_append(threads, sizeof threads, "%s%s %s", *threads ? ", " : "", share,
                        time->function);
    }
    if (*threads)
        document_fact(document, "not in ACE", document_text(document, "%s", threads));
}

static void add_profile_facts(struct document *document, const struct assessment *assessment)
{
    bool has_profile = assessment->profile.functions.count > 0;
    const struct event_group *failure = record_events(&assessment->record, EVENT_PROFILER_FAILED);
    if (has_profile)
        document_fact(document, "profile", about_profile(document, assessment));
    if (failure)
        document_fact(document, has_profile ? "" : "profile",
                      document_text(document, "%s", failure->first.detail));
    add_hottest_facts(document, &assessment->profile);
}

static void add_flame(struct document *document, struct flame flame)
{
    if (flame.profile->tree.calls.count > 0 && flame.profile->cpu_seconds[flame.side] > 0)
        document_add(document, (struct block){
                                   .kind = BLOCK_FLAME,
                                   .flame = arena_copy(&document->arena, &flame, 1, sizeof flame)});
}

static void add_profile(struct document *document, const struct assessment *assessment)
{
    const struct profile *profile = &assessment->profile;
    if (profile->functions.count == 0)
        return;
    double slow_seconds = profile->cpu_seconds[PROFILE_SLOW];
    document_heading(document, "Profile");
    document_paragraph(
        document,
        document_text(document,
                      "%s. A function's own time takes in the libraries and the kernel that it "
                      "calls. A name in brackets is a thread, outside ACE's code.",
                      about_profile(document, assessment)));
    struct table *table =
        document_table(document, slow_seconds > 0 ? "lrrr" : "lrr",
                       CELLS("function", "own", "with its callees", "own, of the slow moments"));
    for (size_t i = 0; i < MIN(profile->functions.count, LISTED_FUNCTIONS); i++) {
        const struct function_time *time = &profile->functions.items[i];
        table_row(
            table, TONE_PLAIN,
            CELLS(document_text(document, "%s", time->function),
                  percent(document, function_self_seconds(time), profile_cpu_seconds(profile)),
                  percent(document, time->total_seconds, profile_cpu_seconds(profile)),
                  percent(document, time->self_seconds[PROFILE_SLOW], slow_seconds)));
    }
    add_flame(document, (struct flame){"The slow moments", profile, .side = PROFILE_SLOW});
    add_flame(document, (struct flame){slow_seconds > 0 ? "The rest" : "All the time under load",
                                       profile, .side = PROFILE_CALM});
}

/* ---- Spikes ---- */

/* The longest that is shorter than that one, or than none; of equals, the earlier comes first. */
static const struct spike *next_worst(const struct record *record, const struct spike *than)
{
    const struct spike *worst = NULL;
    for (size_t i = 0; i < record->inspection.spikes.count; i++) {
        const struct spike *spike = &record->inspection.spikes.items[i];
        bool is_next = !than || spike->ping_ms < than->ping_ms ||
                       (spike->ping_ms == than->ping_ms && spike > than);
        if (is_next && !measure_is_warm_up(record, spike->end) &&
            (!worst || spike->ping_ms > worst->ping_ms))
            worst = spike;
    }
    return worst;
}

static size_t count_spikes(const struct record *record)
{
    size_t count = 0;
    for (size_t i = 0; i < record->inspection.spikes.count; i++)
        count += !measure_is_warm_up(record, record->inspection.spikes.items[i].end);
    return count;
}

static void add_spike_fact(struct document *document, const struct record *record)
{
    const struct spike *worst = next_worst(record, NULL);
    if (!worst)
        return;
    struct coincidence coincidence = coincidence_of(record, worst);
    document_fact(document, "spikes",
                  document_text(document, "%s; the worst, a ping of %s at %s%s%s",
                                phrase_number((double)count_spikes(record)).text,
                                phrase_quantity(worst->ping_ms, "ms").text,
                                duration_text(round(worst->end)).text,
                                *coincidence.text ? ": " : "", coincidence.text));
}

static void add_spikes(struct document *document, const struct record *record)
{
    const struct spike *spike = next_worst(record, NULL);
    if (!spike)
        return;
    document_heading(document, "Spikes");
    struct table *table =
        document_table(document, "rrll", CELLS("at", "ping", "in the server", "the bots ended"));
    for (size_t row = 0; spike && row < LISTED_SPIKES; row++, spike = next_worst(record, spike))
        table_row(table, TONE_PLAIN,
                  CELLS(document_text(document, "%s", duration_text(round(spike->end)).text),
                        document_quantity(document, spike->ping_ms, "ms"),
                        document_text(document, "%s", coincidence_of(record, spike).text),
                        document_text(document, "%s", spike->doing)));
    if (spike)
        document_paragraph(document, document_text(document, "The spikes view has %zu more.",
                                                   count_spikes(record) - LISTED_SPIKES));
}

/* ---- Exceptions, and the heap ---- */

static void add_errors(struct document *document, const struct inspection *inspection)
{
    if (inspection->errors.count == 0)
        return;
    document_heading(document, "Exceptions");
    for (size_t i = 0; i < inspection->errors.count; i++) {
        const struct logged_error *error = &inspection->errors.items[i];
        const char *const facts[][2] = {{"message", error->message},
                                        {"logged with", error->context},
                                        {"the bots ended", error->doing}};
        document_fact(document, error->known ? "known" : "exception",
                      document_text(document, "%s: %s time%s, first at %s",
                                    error_name_of(error->type, error->frame).text,
                                    phrase_number((double)error->count).text,
                                    plural((double)error->count),
                                    duration_text(round(error->elapsed)).text));
        for (size_t j = 0; j < COUNT_OF(facts); j++)
            if (*facts[j][1])
                document_fact(document, "",
                              document_text(document, "%s: %s", facts[j][0], facts[j][1]));
    }
}

static void add_growing_types(struct document *document, const struct heap_growth *growth)
{
    if (growth->types.count == 0)
        return;
    document_heading(document, "Types that grow");
    struct table *table = document_table(
        document, "lrrrrl",
        CELLS("type", "a drain", "a session", "a teleport", "memory a drain", "held by"));
    for (size_t i = 0; i < MIN(growth->types.count, LISTED_TYPES); i++) {
        const struct growing_type *type = &growth->types.items[i];
        table_row(table, type->is_leak && type->is_head ? TONE_BAD : TONE_PLAIN,
                  CELLS(document_text(document, "%s", type->type),
                        document_quantity(document, type->count, ""),
                        document_quantity(document, type->count / growth->sessions, ""),
                        document_quantity(document, type->count / growth->teleports, ""),
                        document_quantity(document, type->bytes, "bytes"),
                        document_text(document, "%s", growing_type_holder(type).text)));
    }
    if (growth->types.count > LISTED_TYPES)
        document_paragraph(document, document_text(document, "The server_heap view has %zu more.",
                                                   growth->types.count - LISTED_TYPES));
}

void inspection_document_summary(struct document *document, const struct assessment *assessment)
{
    const struct event_group *failure = record_events(&assessment->record, EVENT_CENSUS_FAILED);
    add_profile_facts(document, assessment);
    add_spike_fact(document, &assessment->record);
    if (failure)
        document_fact(document, "heap", document_text(document, "%s", failure->first.detail));
}

void inspection_document_full(struct document *document, const struct assessment *assessment)
{
    add_errors(document, &assessment->record.inspection);
    add_growing_types(document, &assessment->heap_growth);
    add_spikes(document, &assessment->record);
    add_profile(document, assessment);
}

/* ---- Two sides ---- */

void inspection_document_new_errors(struct document *document, const struct new_errors *errors)
{
    struct text_list names = new_errors_list(errors);
    for (size_t i = 0; i < names.count; i++) {
        struct check check = {"worse", TONE_BAD, "a new exception",
                              document_text(document, "%s", names.items[i])};
        document_check(document, check);
        check.name = check.detail;
        check.detail = "no earlier run logged it";
        ARRAY_PUSH(NULL, &document->cases, check);
    }
}

/* ACE's functions come first, since a young server's compiler can outweigh them all. */
static const struct shift_list {
    bool of_ace, rises;
    size_t most;
} shift_lists[] = {
    {true, true, LISTED_RISES},
    {true, false, LISTED_FALLS},
    {false, true, LISTED_THREADS},
    {false, false, LISTED_THREADS},
};

/* From one end of the ranking inwards. */
static void add_shifts(struct document *document, struct table **table,
                       const struct profile *profile, const struct shift_list *list)
{
    size_t count = profile->functions.count;
    for (size_t i = 0, rows = 0; i < count && rows < list->most; i++) {
        const struct function_time *time =
            &profile->functions.items[list->rises ? i : count - 1 - i];
        double before = profile_rate(profile, time, 0), after = profile_rate(profile, time, 1);
        if ((after > before) != list->rises || name_is_aces(time->function) != list->of_ace ||
            !profile_has_shifted(profile, time))
            continue;
        if (!*table)
            *table = document_table(document, "lrrr",
                                    CELLS("own CPU time, in ms/s", "change", "before", "after"));
        table_row(
            *table, TONE_PLAIN,
            CELLS(short_name(document, time), document_text(document, "%+.1f", after - before),
                  document_text(document, "%.1f", before), document_text(document, "%.1f", after)));
        rows++;
    }
}

void inspection_document_differences(struct document *document,
                                     const struct run_comparison *comparison)
{
    const struct profile *profile = &comparison->inner.profile;
    if (comparison->trial.unlike)
        return;
    inspection_document_new_errors(document, &comparison->inner.errors);
    if (profile->functions.count == 0)
        return;
    struct table *table = NULL;
    for (size_t i = 0; i < COUNT_OF(shift_lists); i++)
        add_shifts(document, &table, profile, &shift_lists[i]);
    if (!table)
        document_paragraph(document, "No function's time changed by more than sampling explains.");
    add_flame(document,
              (struct flame){"After, in red where it takes longer than before", profile, 1, true});
}
