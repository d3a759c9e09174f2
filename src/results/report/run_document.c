#include "results/report/run_document.h"

#include <inttypes.h>
#include <jansson.h>

#include "results/analysis/busiest.h"
#include "results/analysis/figures.h"
#include "results/analysis/measure.h"
#include "results/analysis/quantity.h"
#include "results/analysis/trouble.h"
#include "results/report/advice.h"
#include "results/report/bots_document.h"
#include "results/report/consistency_document.h"
#include "results/report/inspection_document.h"
#include "results/report/landblocks_document.h"
#include "results/report/run_charts_local.h"

#define STRAINED_CORES 0.85
#define STRAIN_SECONDS 10.0

enum {
    SUMMARY_CAUSES = 4,
    MOST_LISTED_EVENTS = 50,
};

static const struct {
    enum tone tone;
    const char *meaning;
} standings[] = {
    [STANDING_PASSED] = {TONE_GOOD, "It did its work, and every required verdict passed."},
    [STANDING_RUNNING] = {TONE_PLAIN, "It is still going, and nothing has failed so far."},
    [STANDING_INTERRUPTED] = {TONE_DOUBTFUL, "It was stopped early; nothing had failed by then."},
    [STANDING_INCONCLUSIVE] =
        {TONE_DOUBTFUL, "It did not do all of its work, or could not judge all that it had to."},
    [STANDING_FAILED] = {TONE_BAD, "It failed"},
    [STANDING_UNTRUSTED] =
        {TONE_DOUBTFUL,
         "The generator did not give the load as planned, so the figures cannot be trusted."},
    [STANDING_ABANDONED] = {TONE_BAD, "It could not be carried out."},
};

const char *run_name(struct document *document, const struct run *run)
{
    const char *label = run->description.label;
    const struct shard *shard = run_lone_shard(&run->description);
    const char *name = document_text(document, "run %" PRId64, run->id);
    if (label && *label)
        name = document_text(document, "%s \"%s\"", name, label);
    return shard ? document_text(document, "%s (only shard %d of %d)", name, shard->number,
                                 shard->count)
                 : name;
}

static const char *run_server(struct document *document, const struct run *run)
{
    const struct run_description *about = &run->description;
    if (strcmp(about->server_kind, "standin") == 0)
        return "the stand-in";
    const char *version = about->server_version ? about->server_version : "";
    const char *address = about->server_address ? about->server_address : "";
    return document_text(document, "ACE%s%s%s%s", *version ? " " : "", version,
                         *address ? " at " : "", address);
}

const char *run_meta(struct document *document, const struct run *run)
{
    const char *text = "";
    for (size_t i = 0; i < run->description.meta_count; i++)
        text = document_text(document, "%s%s%s=%s", text, i ? ", " : "",
                             run->description.meta[i].key, run->description.meta[i].value);
    return text;
}

const char *figure_text(struct document *document, const struct figure *figure, double value)
{
    return document_text(document, "%s", phrase_figure(figure, value).text);
}

const char *run_clients(struct document *document, const struct record *record,
                        const struct findings *findings)
{
    int planned = record->run.description.clients;
    int begun = record->stages.count > 0 ? 0 : planned;
    for (size_t i = 0; i < record->stages.count; i++)
        begun = MAX(begun, record->stages.items[i].clients);
    bool varied = begun < planned || findings_verdict(findings, VERDICT_CAPACITY);
    return document_text(document, "%s%s", varied ? "up to " : "",
                         phrase_number(MIN(begun, planned)).text);
}

static const char *what_ran(struct document *document, const struct assessment *assessment)
{
    const struct run *run = &assessment->record.run;
    const char *clients = run_clients(document, &assessment->record, &assessment->findings);
    return document_text(document, "%s client%s for %s%s against %s, on %s", clients,
                         plural(run->description.clients), duration_text(run->duration).text,
                         run->description.virtual_time ? " of virtual time" : "",
                         run_server(document, run), run_world_name(&run->description));
}

static void add_headline(struct document *document, const struct assessment *assessment)
{
    const struct run *run = &assessment->record.run;
    enum standing standing = standing_of(run, &assessment->findings);
    document->headline = (struct check){
        .word = standing_names[standing],
        .tone = standings[standing].tone,
        .name =
            document_text(document, "%s, %s", run->description.scenario, run_name(document, run)),
        .detail = what_ran(document, assessment),
    };
    document->suite = document_text(document, "%s", run->description.scenario);
    document->seconds = run->duration;
}

static struct check check_of(struct document *document, const struct verdict *verdict,
                             const struct run *run)
{
    enum tone tone = verdict->outcome == OUTCOME_PASS ? TONE_GOOD : TONE_BAD;
    if (verdict->outcome == OUTCOME_INCONCLUSIVE)
        tone = verdict_is_required(verdict, run) ? TONE_DOUBTFUL : TONE_PLAIN;
    return (struct check){outcome_names[verdict->outcome], tone,
                          document_text(document, "%s", verdict->name),
                          document_text(document, "%s", verdict->detail)};
}

static void add_verdicts(struct document *document, const struct assessment *assessment)
{
    static const enum tone worst_first[] = {TONE_BAD, TONE_DOUBTFUL, TONE_GOOD, TONE_PLAIN};
    const struct run *run = &assessment->record.run;
    const char *reason = document_text(document, "%s", run->reason ? run->reason : "");
    if (run->status != RUN_FINISHED) {
        struct check ending = {run_status_names[run->status], TONE_DOUBTFUL, "the run",
                               *reason ? reason : "it has not run to its end"};
        if (run->status == RUN_RUNNING)
            ending.tone = TONE_PLAIN;
        document_check(document, ending);
        ARRAY_PUSH(NULL, &document->cases, ending);
    } else if (*reason) {
        document_check(document, (struct check){"ended", TONE_PLAIN, "the run", reason});
    }
    size_t first = document->cases.count;
    for (size_t i = 0; i < assessment->findings.verdicts.count; i++)
        ARRAY_PUSH(NULL, &document->cases,
                   check_of(document, &assessment->findings.verdicts.items[i], run));
    for (size_t rank = 0; rank < COUNT_OF(worst_first); rank++) {
        for (size_t i = first; i < document->cases.count; i++)
            if (document->cases.items[i].tone == worst_first[rank])
                document_check(document, document->cases.items[i]);
    }
}

static bool same_stage(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static void add_operation(struct document *document, struct table **table,
                          const struct latency *row, enum trouble trouble)
{
    if (!*table)
        *table = document_table(
            document, "lrrrrrrr",
            CELLS("operation", "ok", "failed", "p50", "p95", "p99", "max", "own p95"));
    enum tone tone = row->failed ? TONE_DOUBTFUL : TONE_PLAIN;
    table_row(*table, trouble == TROUBLE_THRESHOLD && !row->stage ? TONE_BAD : tone,
              CELLS(document_text(document, "%s", row->operation),
                    document_quantity(document, (double)row->succeeded, ""),
                    document_quantity(document, (double)row->failed, ""),
                    document_quantity(document, row->p50_ms, "ms"),
                    document_quantity(document, row->p95_ms, "ms"),
                    document_quantity(document, row->p99_ms, "ms"),
                    document_quantity(document, row->max_ms, "ms"),
                    document_quantity(document, row->own_p95_ms, "ms")));
}

/* The failing ones first. */
static void add_operations(struct document *document, const struct assessment *assessment,
                           const char *stage)
{
    const struct record *record = &assessment->record;
    struct table *table = NULL;
    char unfinished[512] = "";
    for (enum trouble trouble = 0; trouble <= TROUBLE_NONE; trouble++) {
        for (size_t i = 0; i < record->latencies.count; i++) {
            const struct latency *row = &record->latencies.items[i];
            if (!same_stage(row->stage, stage) ||
                operation_trouble(assessment, row->operation) != trouble)
                continue;
            add_operation(document, &table, row, trouble);
            if (row->unfinished > 0)
                text_append(unfinished, sizeof unfinished, "%s%s %s", *unfinished ? ", " : "",
                            phrase_number((double)row->unfinished).text, row->operation);
        }
    }
    if (!table)
        document_paragraph(document, "No operation was timed.");
    if (*unfinished)
        document_paragraph(
            document,
            document_text(document,
                          "Unfinished when their client left, and in the percentiles: %s.",
                          unfinished));
}

/* A fact that is a list of those of its parts that were measured. */
struct fact {
    char text[512];
};

static void add_part(struct fact *fact, double value, const char *unit, const char *meaning)
{
    if (isfinite(value))
        text_append(fact->text, sizeof fact->text, "%s%s %s", *fact->text ? ", " : "",
                    phrase_quantity(value, unit).text, meaning);
}

static double unless_zero(double value)
{
    return value > 0 ? value : NAN;
}

static void end_fact(struct document *document, const char *name, struct fact *fact)
{
    if (*fact->text)
        document_fact(document, name, document_text(document, "%s", fact->text));
    *fact->text = '\0';
}

static void add_fleet_facts(struct document *document, const struct record *record)
{
#define EACH(counter)    measure_per_client(record, NULL, COUNTER_##counter)
#define OVERALL(counter) measure_counter(record, NULL, COUNTER_##counter)
    struct fact fact = {""};
    add_part(&fact, OVERALL(CLIENTS_IN_WORLD).max, "", "in the world at the peak");
    add_part(&fact, unless_zero(OVERALL(RENDER_CONTEXTS).max), "contexts", "for drawing");
    add_part(&fact, unless_zero(OVERALL(NET_DISCONNECTS).rise), "", "dropped");
    add_part(&fact, unless_zero(OVERALL(BOT_STUCK).rise), "", "stuck");
    add_part(&fact, unless_zero(OVERALL(BOT_DEATHS).rise), "", "died");
    end_fact(document, "clients", &fact);
    add_part(&fact, EACH(RENDER_FRAMES), "", "frames/s");
    add_part(&fact, unless_zero(OVERALL(RENDER_FRAME_WAIT_MS).client_max), "ms",
             "at most between frames");
    add_part(&fact, EACH(PHYSICS_REMOTE_PASSES), "", "steps/s of other bodies");
    end_fact(document, "rates, each", &fact);
    add_part(&fact, EACH(NET_BYTES_RECEIVED), "bytes/s", "in");
    add_part(&fact, EACH(NET_BYTES_SENT), "bytes/s", "out");
    add_part(&fact, EACH(NET_MESSAGES_RECEIVED), "", "messages/s in");
    add_part(&fact, EACH(NET_MESSAGES_SENT), "", "out");
    end_fact(document, "traffic, each", &fact);
    add_part(&fact, OVERALL(PROCESS_RSS_BYTES).max / OVERALL(CLIENTS_IN_WORLD).max, "bytes",
             "resident");
    add_part(&fact, EACH(MEMORY_HEAP_BYTES), "bytes", "of heap");
    add_part(&fact, unless_zero(EACH(MESH_BYTES_CAPACITY)), "bytes", "of mesh buffers");
    end_fact(document, "memory, each", &fact);
    add_part(&fact, OVERALL(SERVER_TICK_MS).mean, "ms", "a tick");
    /* A server tells whole seconds, so none only means too few to tell. */
    add_part(&fact, unless_zero(100 * measure_rate(record, COUNTER_SERVER_CPU_SECONDS)), "%",
             "of a core");
    add_part(&fact, OVERALL(SERVER_RSS_BYTES).max, "bytes", "at the peak");
    end_fact(document, "server", &fact);
#undef EACH
#undef OVERALL
}

static const char *example_of(struct document *document, const struct run_event *event)
{
    const char *when = document_text(document, "at %s", duration_text(event->elapsed).text);
    if (event->client != EVENT_NO_CLIENT)
        when = document_text(document, "client %d %s", client_ordinal(event->client), when);
    return document_text(document, "%s%s%s", when, *event->detail ? ": " : "", event->detail);
}

static void add_failure_facts(struct document *document, const struct record *record)
{
    size_t causes = 0;
    for (size_t i = 0; i < record->event_groups.count; i++) {
        const struct event_group *group = &record->event_groups.items[i];
        if (group->first.failure && causes++ < SUMMARY_CAUSES)
            document_fact(document, causes == 1 ? "failures" : "",
                          document_text(document, "%s %s; first, %.200s",
                                        phrase_number((double)group->count).text, group->first.kind,
                                        example_of(document, &group->first)));
    }
    if (causes > SUMMARY_CAUSES)
        document_fact(document, "",
                      document_text(document, "and %zu more cause%s, in the events view",
                                    causes - SUMMARY_CAUSES,
                                    plural((double)(causes - SUMMARY_CAUSES))));
}

/* It has one thread. */
static void add_standin_strain(struct document *document, const struct record *record)
{
    double cores = measure_peak_rate(record, COUNTER_SERVER_CPU_SECONDS, STRAIN_SECONDS);
    if (strcmp(record->run.description.server_kind, "standin") == 0 && cores >= STRAINED_CORES)
        document_fact(
            document, "limit",
            document_text(
                document,
                "the stand-in, at %.0f%% of its one core: the latencies are of its overload",
                100 * cores));
}

static void add_caveats(struct document *document, const struct run *run)
{
    if (run->description.planted_leak)
        document_fact(document, "planted leak",
                      document_text(document, "%s", run->description.planted_leak));
    if (run->pruned)
        document_fact(document, "pruned", "its counters, checkpoints and frames have been dropped");
}

static void add_busiest_landblock(struct document *document, const struct record *record)
{
    struct busiest_landblock busiest;
    if (busiest_landblock_find(record, &busiest))
        document_fact(document, "busiest",
                      document_text(document, "landblock %04X, with a mean tick of %.1f ms at %s",
                                    busiest.landblock, busiest.tick_ms,
                                    duration_text(busiest.elapsed).text));
}

void run_document_summary(struct document *document, const struct assessment *assessment,
                          const char *database)
{
    const struct record *record = &assessment->record;
    add_headline(document, assessment);
    add_verdicts(document, assessment);
    landblocks_document_summary(document, record);
    consistency_document_summary(document, record);
    add_operations(document, assessment, NULL);
    bots_document_add(document, record);
    add_fleet_facts(document, record);
    add_busiest_landblock(document, record);
    inspection_document_summary(document, assessment);
    add_standin_strain(document, record);
    add_failure_facts(document, record);
    add_caveats(document, &record->run);
    document_fact(document, "database", document_text(document, "%s", database));
}

static const char *trust_in_words(const struct assessment *assessment)
{
    const struct run_description *about = &assessment->record.run.description;
    const struct verdict *generator = findings_verdict(&assessment->findings, VERDICT_GENERATOR);
    if (!generator || generator->outcome != OUTCOME_PASS ||
        flaw_of(&assessment->record.run, &assessment->findings) != FLAW_NONE)
        return "";
    if (about->virtual_time)
        return " Its counters can be trusted; on a virtual clock, latencies measure no machine.";
    if (strcmp(about->server_kind, "standin") == 0)
        return " The generator kept up, but the latencies are the stand-in's, and not ACE's.";
    return " The generator kept up, so the figures can be trusted.";
}

static const char *standing_in_words(struct document *document, const struct assessment *assessment)
{
    enum standing standing = standing_of(&assessment->record.run, &assessment->findings);
    const char *words = standings[standing].meaning;
    if (standing != STANDING_FAILED)
        return words;
    const char *joint = "on";
    for (size_t i = 0; i < assessment->findings.verdicts.count; i++) {
        const struct verdict *verdict = &assessment->findings.verdicts.items[i];
        if (verdict->outcome == OUTCOME_FAIL) {
            words = document_text(document, "%s %s \"%s\"", words, joint, verdict->name);
            joint = "and";
        }
    }
    return document_text(document, "%s.", words);
}

static void add_optional_fact(struct document *document, const char *name, const char *text)
{
    if (text && *text)
        document_fact(document, name, document_text(document, "%s", text));
}

static void add_description(struct document *document, const struct record *record)
{
    const struct run_description *about = &record->run.description;
    document_heading(document, "The run");
    add_optional_fact(document, "started", phrase_date(about->started_at).text);
    document_fact(document, "seed", document_text(document, "%" PRId64, about->seed));
    add_optional_fact(document, "host", about->host);
    add_optional_fact(document, "testbed", about->testbed);
    add_optional_fact(document, "meta", run_meta(document, &record->run));
    add_caveats(document, &record->run);
    add_fleet_facts(document, record);
}

static void add_scenario(struct document *document, const char *json)
{
    json_t *scenario = json ? json_loads(json, 0, NULL) : NULL;
    char *text = scenario ? json_dumps(scenario,
                                       JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12))
                          : NULL;
    if (text)
        document_add(document, (struct block){.kind = BLOCK_LISTING,
                                              .name = "The scenario, as resolved",
                                              .text = arena_copy_text(&document->arena, text)});
    free(text);
    json_decref(scenario);
}

static void add_stages(struct document *document, const struct assessment *assessment)
{
    const struct record *record = &assessment->record;
    for (size_t i = 0; record->stages.count > 1 && i < record->stages.count; i++) {
        const struct stage *stage = &record->stages.items[i];
        if (stage->drain || record_stage_repeats(record, i))
            continue;
        size_t times = 0;
        for (size_t j = i; j < record->stages.count; j++)
            times += same_stage(record->stages.items[j].name, stage->name);
        document_paragraph(
            document,
            document_text(document, "Stage \"%s\": %s client%s, from %s to %s%s%s.", stage->name,
                          phrase_number(stage->clients).text, plural(stage->clients),
                          duration_text(stage->start).text, duration_text(stage->end).text,
                          times > 1 ? ", pooled with its repeats" : "",
                          stage->warm_up ? "; a warm-up, which no verdict counts" : ""));
        add_operations(document, assessment, stage->name);
    }
}

static void add_failures(struct document *document, const struct record *record)
{
    struct table *table = NULL;
    for (size_t i = 0; i < record->event_groups.count; i++) {
        const struct event_group *group = &record->event_groups.items[i];
        if (!group->first.failure)
            continue;
        if (!table) {
            document_heading(document, "Failures");
            table =
                document_table(document, "lrrl", CELLS("cause", "times", "clients", "the first"));
        }
        table_row(table, TONE_PLAIN,
                  CELLS(document_text(document, "%s", group->first.kind),
                        document_quantity(document, (double)group->count, ""),
                        document_quantity(document, (double)group->clients, ""),
                        example_of(document, &group->first)));
    }
}

static void add_events(struct document *document, const struct record *record)
{
    size_t count = record->fleet_events.count;
    if (count == 0)
        return;
    document_heading(document, "Events");
    struct table *table = document_table(document, "rll", CELLS("at", "kind", "detail"));
    for (size_t i = 0; i < MIN(count, MOST_LISTED_EVENTS); i++) {
        const struct run_event *event = &record->fleet_events.items[i];
        table_row(table, TONE_PLAIN,
                  CELLS(document_text(document, "%s", duration_text(event->elapsed).text),
                        document_text(document, "%s", event->kind),
                        document_text(document, "%s", event->detail)));
    }
    if (count > MOST_LISTED_EVENTS)
        document_paragraph(document, document_text(document, "The events view has %zu more.",
                                                   count - MOST_LISTED_EVENTS));
}

static bool has_failed(const struct assessment *assessment, const char *name)
{
    const struct verdict *verdict = findings_verdict(&assessment->findings, name);
    return verdict && verdict->outcome == OUTCOME_FAIL;
}

/* What went wrong comes first. */
static void add_charts(struct document *document, const struct assessment *assessment)
{
    bool leaks = has_failed(assessment, VERDICT_CLIENT_LEAKS) ||
                 has_failed(assessment, VERDICT_SERVER_LEAKS);
    if (leaks)
        run_charts_add_leaks(document, assessment);
    run_charts_add_frames(document, &assessment->record);
    run_charts_add_load(document, assessment);
    run_charts_add_churn(document, &assessment->record);
    if (!leaks)
        run_charts_add_leaks(document, assessment);
}

void run_document_full(struct document *document, const struct assessment *assessment,
                       bool with_charts)
{
    const struct record *record = &assessment->record;
    add_headline(document, assessment);
    document->headline.detail =
        document_text(document, "It ran %s. %s%s", document->headline.detail,
                      standing_in_words(document, assessment), trust_in_words(assessment));
    advice_document(document, assessment);
    document_heading(document, "Verdicts");
    add_verdicts(document, assessment);
    landblocks_document_full(document, record);
    consistency_document_full(document, record);
    add_description(document, record);
    add_scenario(document, record->run.description.scenario_json);
    document_heading(document, "Operations");
    add_operations(document, assessment, NULL);
    document_paragraph(document, "A time runs from when the operation was due to the server's "
                                 "answer. \"Own\" is the generator's share of it.");
    bots_document_add(document, record);
    add_failures(document, record);
    inspection_document_full(document, assessment);
    if (with_charts)
        add_charts(document, assessment);
    if (record->stages.count > 1)
        document_heading(document, "Stages");
    add_stages(document, assessment);
    add_events(document, record);
}
