/* The run so far as a document, so that the page looks like the report, and escapes as it does. */

#include "fleet/live/live_local.h"
#include "results/analysis/quantity.h"

#define FRESH_LATENCY_SECONDS 10.0 /* for which a legend gives the last */

enum {
    MOST_LATENCY_CHARTS = 12, /* the table has the rest */
    LEAST_LINE_BINS = 8,
};

#define LEAST_AXIS_SECONDS 10.0

static const struct counter_chart {
    const char *title, *unit;
    double factor;
    struct {
        const char *name;
        enum counter counter;
    } series[CHART_MOST_SERIES];
} counter_charts[] = {
    {"Clients",
     "clients",
     1,
     {{"in the world", COUNTER_CLIENTS_IN_WORLD}, {"wanted", COUNTER_CLIENTS_WANTED}}},
    {"Server's tick", "ms", 1, {{"mean", COUNTER_SERVER_TICK_MS}}},
    {"Server's loop", "%", 1, {{"busy", COUNTER_SERVER_LOOP_BUSY_PERCENT}}},
    {"CPU of a core",
     "%",
     100,
     {{"generator", COUNTER_PROCESS_CPU_SECONDS}, {"server", COUNTER_SERVER_CPU_SECONDS}}},
    {"Memory",
     "bytes",
     1,
     {{"generator", COUNTER_PROCESS_RSS_BYTES},
      {"server", COUNTER_SERVER_RSS_BYTES},
      {"its heap", COUNTER_SERVER_HEAP_BYTES}}},
    {"Server's world",
     "",
     1,
     {{"objects", COUNTER_SERVER_OBJECTS}, {"landblocks", COUNTER_SERVER_LANDBLOCKS}}},
    {"Traffic",
     "bytes/s",
     1,
     {{"sent", COUNTER_NET_BYTES_SENT}, {"received", COUNTER_NET_BYTES_RECEIVED}}},
};

static const char *time_in_words(struct document *document, const struct live *live)
{
    const struct scenario *scenario = live->plan->scenario;
    const struct live_figures *figures = &live->figures;
    const char *elapsed = document_text(document, "%s", duration_text(figures->elapsed).text);
    if (scenario->search.step || scenario->survey.enabled || figures->stage_count == 0)
        return elapsed;
    double left = ceil(figures->stages[0].start + scenario->duration - figures->elapsed);
    return left > 0
               ? document_text(document, "%s, with %s to go", elapsed, duration_text(left).text)
               : elapsed;
}

/* A threshold's standing is not its verdict, so it has other words. */
void live_board_add_standing(struct document *document, const struct live *live)
{
    static const struct check standings[] = {[OUTCOME_INCONCLUSIVE] = {"not yet", TONE_PLAIN},
                                             [OUTCOME_PASS] = {"holding", TONE_GOOD},
                                             [OUTCOME_FAIL] = {"broken", TONE_BAD}};
    const struct live_figures *figures = &live->figures;
    const struct plan *plan = live->plan;
    double clients = fmax(live_reading(live, COUNTER_CLIENTS_IN_WORLD), 0);
    document->headline =
        (struct check){document_text(document, "%s", figures->phase), TONE_PLAIN,
                       document_text(document, "%s%s%s", plan->scenario->name,
                                     live->label ? ", " : "", live->label ? live->label : ""),
                       document_text(document, "%s client%s in the world of %s, at %s.",
                                     phrase_number(clients).text, plural(clients),
                                     plan->standin ? "the stand-in" : plan->server_text,
                                     time_in_words(document, live))};
    for (size_t i = 0; i < figures->thresholds.count; i++) {
        struct verdict verdict = running_threshold_judge(&figures->thresholds.items[i]);
        struct check check = standings[verdict.outcome];
        check.name = document_text(document, "%s", verdict.name);
        check.detail = document_text(document, "%s", verdict.detail);
        document_check(document, check);
        if (check.tone == TONE_BAD)
            document->headline.tone = TONE_BAD;
    }
}

static const struct axis *axis_of(struct document *document, const struct live_figures *figures)
{
    double end = fmax(figures->elapsed, LEAST_AXIS_SECONDS);
    struct axis *axis =
        axis_create(&document->arena, NULL, 0, end, exp2(fmax(ceil(log2(end / TIMELINE_BINS)), 0)));
    axis->marks = ARENA_NEW(&document->arena, struct mark, figures->stage_count);
    for (size_t i = 0; figures->stage_count > 1 && i < figures->stage_count; i++)
        axis->marks[axis->mark_count++] =
            (struct mark){MARK_STAGE, figures->stages[i].start,
                          document_text(document, "%s", figures->stages[i].name)};
    return axis;
}

static struct chart *start_chart(struct document *document, const struct axis *axis,
                                 const char *title, const char *unit)
{
    struct chart *chart = chart_create(&document->arena, title, unit, axis);
    chart->joins_gaps = chart->lacks_table = true;
    return chart;
}

/* The legend gives its newest value, unless that is stale. */
static struct series *add_series(struct document *document, struct chart *chart, const char *name,
                                 const struct timeline *timeline, double factor, bool fresh)
{
    const char *value = document_quantity(document, fresh ? factor * timeline->last : NAN,
                                          strcmp(chart->unit, "clients") == 0 ? "" : chart->unit);
    struct series *series = chart_add_series(
        &document->arena, chart, document_text(document, "%s %s", name, value), STYLE_LINE);
    timeline_plot(timeline, factor, chart, series);
    return series;
}

static void add_counter_charts(struct document *document, const struct live *live,
                               const struct axis *axis)
{
    const struct live_figures *figures = &live->figures;
    document_heading(document, "Load, server and generator");
    for (size_t i = 0; i < COUNT_OF(counter_charts); i++) {
        const struct counter_chart *plan = &counter_charts[i];
        struct chart *chart = start_chart(document, axis, plan->title, plan->unit);
        for (size_t j = 0; j < CHART_MOST_SERIES && plan->series[j].name; j++) {
            enum counter counter = plan->series[j].counter;
            add_series(document, chart, plan->series[j].name, &figures->counters[counter],
                       plan->factor, !isnan(live_reading(live, counter)));
        }
        document_chart(document, chart);
    }
    struct chart *rates = start_chart(document, axis, "Operations a second", "");
    add_series(document, rates, "confirmed", &figures->succeeded, 1, true);
    add_series(document, rates, "failed", &figures->failed, 1, true);
    document_chart(document, rates);
}

/* Too seldom for a line through its seconds. */
static bool is_sparse(const struct live_operation *operation)
{
    size_t filled = 0;
    for (size_t i = 0; i < operation->p50.count; i++)
        filled += !isnan(operation->p50.bins[i].high);
    return filled < LEAST_LINE_BINS || 2 * filled < operation->p50.count;
}

/* The failing ones first, and then those that are always there. */
static int rank_of(const struct live_operation *operation)
{
    return operation->all.failed > 0 ? 0 : 1 + is_sparse(operation);
}

static const struct live_operation **order_operations(struct document *document,
                                                      const struct live_figures *figures)
{
    const struct live_operation **order =
        ARENA_NEW(&document->arena, const struct live_operation *, figures->operations.count);
    size_t count = 0;
    for (int rank = 0; count < figures->operations.count; rank++)
        for (size_t i = 0; i < figures->operations.count; i++)
            if (rank_of(figures->operations.items[i]) == rank)
                order[count++] = figures->operations.items[i];
    return order;
}

static void add_latency_charts(struct document *document, const struct axis *axis, double now,
                               const struct live_operation **operations, size_t count)
{
    document_heading(document, "Latency, second by second");
    for (size_t i = 0; i < MIN(count, MOST_LATENCY_CHARTS); i++) {
        const struct live_operation *operation = operations[i];
        struct chart *chart =
            start_chart(document, axis, document_text(document, "%s", operation->name), "ms");
        chart->logarithmic = true;
        chart->joins_gaps = false;
        chart->alarming = operation->all.failed > 0;
        enum series_style style = is_sparse(operation) ? STYLE_DOTS : STYLE_LINE;
        bool fresh = now < operation->sampled_at + FRESH_LATENCY_SECONDS;
        add_series(document, chart, "p50", &operation->p50, 1, fresh)->style = style;
        add_series(document, chart, "p95", &operation->p95, 1, fresh)->style = style;
        document_chart(document, chart);
    }
}

static void add_operation_table(struct document *document, const struct live_operation **operations,
                                size_t count)
{
    document_heading(document, "Operations since the start, with any warm-up");
    struct table *table = document_table(
        document, "lrrrrr", CELLS("operation", "ok", "failed", "p50", "p95", "own p95"));
    for (size_t i = 0; i < count; i++) {
        const struct timings *all = &operations[i]->all;
        table_row(
            table, all->failed ? TONE_DOUBTFUL : TONE_PLAIN,
            CELLS(
                document_text(document, "%s", operations[i]->name),
                document_quantity(document, (double)all->succeeded, ""),
                document_quantity(document, (double)all->failed, ""),
                document_quantity(document, histogram_percentile_ms(&all->durations, 50), "ms"),
                document_quantity(document, histogram_percentile_ms(&all->durations, 95), "ms"),
                document_quantity(document, histogram_percentile_ms(&all->own_shares, 95), "ms")));
    }
}

static void add_events(struct document *document, const struct live_event *events)
{
    if (events->count == 0)
        return;
    document_heading(document, "Events, the newest first");
    for (const struct live_event *event = events;
         event < events + LIVE_MOST_EVENTS && event->count > 0; event++) {
        const struct event_dispatch *last = &event->last;
        const char *who =
            last->client == EVENT_NO_CLIENT
                ? ""
                : document_text(document, "client %d: ", client_ordinal(last->client));
        const char *times =
            event->count == 1
                ? ""
                : document_text(document, ", %s times", phrase_number((double)event->count).text);
        document_check(
            document,
            (struct check){document_text(document, "%s", duration_text(floor(last->elapsed)).text),
                           last->failure ? TONE_DOUBTFUL : TONE_PLAIN,
                           document_text(document, "%s%s", last->kind, times),
                           document_text(document, "%s%s", who, last->detail)});
    }
}

void live_board_add_history(struct document *document, const struct live *live)
{
    const struct live_figures *figures = &live->figures;
    if (figures->elapsed == 0)
        return;
    const struct axis *axis = axis_of(document, figures);
    const struct live_operation **operations = order_operations(document, figures);
    add_latency_charts(document, axis, figures->elapsed, operations, figures->operations.count);
    add_counter_charts(document, live, axis);
    add_events(document, figures->events);
    add_operation_table(document, operations, figures->operations.count);
}
