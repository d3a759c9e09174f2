#include "results/report/landblocks_document.h"

#include "results/analysis/landblocks.h"

enum {
    SUMMARY_ROWS = 4, /* of the broken, and again of the slowest */
    MOST_BROKEN_ROWS = 100,
    SLOWEST_ROWS = 10,
    MOST_NOT_VISITED_NAMES = 60,
};

static const char *name_of(struct document *document, const struct landblock_result *result)
{
    return document_text(document, "%04X", result->landblock);
}

static const char *figure(struct document *document, double value, const char *unit)
{
    return isnan(value) ? "-" : document_quantity(document, value, unit);
}

static struct table *start_figures(struct document *document)
{
    return document_table(
        document, "llrrrrr",
        CELLS("landblock", "outcome", "tick", "arrival", "objects", "creatures", "instances"));
}

static void add_figures(struct document *document, struct table *table,
                        const struct landblock_result *results, size_t count)
{
    for (const struct landblock_result *result = results; result < results + count; result++)
        table_row(table, landblock_is_broken(result) ? TONE_BAD : TONE_PLAIN,
                  CELLS(name_of(document, result), landblock_outcome_names[result->outcome],
                        figure(document, result->tick_ms, "ms"),
                        figure(document, result->arrival_ms, "ms"),
                        figure(document, result->objects, ""),
                        figure(document, result->creatures, ""),
                        figure(document, result->instances, "")));
}

void landblocks_document_summary(struct document *document, const struct record *record)
{
    struct landblock_counts counts = landblocks_count(record);
    if (counts.broken + counts.entered == 0)
        return;
    struct landblock_result *worst = landblocks_sorted(record, WORST_FIRST);
    struct table *table = start_figures(document);
    add_figures(document, table, worst, MIN(counts.broken, SUMMARY_ROWS));
    add_figures(document, table, worst + counts.broken, MIN(counts.entered, SUMMARY_ROWS));
    heap_free(worst);
}

static void add_broken(struct document *document, const struct landblock_result *broken,
                       size_t count)
{
    if (count == 0)
        return;
    document_heading(document, "Broken landblocks");
    struct table *table = document_table(document, "lll", CELLS("landblock", "outcome", "detail"));
    for (size_t i = 0; i < count; i++) {
        const char *name = name_of(document, &broken[i]);
        const char *outcome = landblock_outcome_names[broken[i].outcome];
        const char *detail = document_text(document, "%s", broken[i].detail);
        if (i < MOST_BROKEN_ROWS)
            table_row(table, TONE_BAD, CELLS(name, outcome, detail));
        ARRAY_PUSH(NULL, &document->cases,
                   (struct check){outcome, TONE_BAD, document_text(document, "landblock %s", name),
                                  document_text(document, "%s: %s", outcome, detail)});
    }
    if (count > MOST_BROKEN_ROWS)
        document_paragraph(document, document_text(document, "The landblocks view has %zu more.",
                                                   count - MOST_BROKEN_ROWS));
}

static void add_ticks(struct document *document, const struct landblock_result *entered,
                      size_t count)
{
    size_t timed = 0;
    size_t ticks = 0;
    for (size_t i = 0; i < count; i++) {
        timed += entered[i].timing == TICK_TIMED;
        ticks += !isnan(entered[i].tick_ms);
    }
    document_paragraph(
        document,
        document_text(
            document,
            "%sOf the %zu entered, %zu were timed, and %zu of those were busy enough for a figure.",
            ticks > 0 ? "By the server's mean time on one tick, with a visitor there. " : "", count,
            timed, ticks));
    if (ticks > 0)
        add_figures(document, start_figures(document), entered, MIN(ticks, SLOWEST_ROWS));
}

static void add_slowest(struct document *document, const struct record *record,
                        const struct landblock_result *entered, size_t count)
{
    struct landblock_result *slowest = landblocks_sorted(record, SLOWEST_ARRIVAL_FIRST);
    size_t arrivals = 0;
    while (arrivals < MIN(record->landblocks.count, SLOWEST_ROWS) &&
           !isnan(slowest[arrivals].arrival_ms))
        arrivals++;
    if (arrivals > 0) {
        document_heading(document, "Slowest landblocks");
        add_ticks(document, entered, count);
        document_paragraph(document, "By the time from the operator's order until the visitor "
                                     "left portal space.");
        add_figures(document, start_figures(document), slowest, arrivals);
    }
    heap_free(slowest);
}

static void add_not_visited(struct document *document, const struct landblock_result *results,
                            size_t count)
{
    if (count == 0)
        return;
    char names[MOST_NOT_VISITED_NAMES * sizeof "A9B4 (unfinished), "] = "";
    for (size_t i = 0; i < MIN(count, MOST_NOT_VISITED_NAMES); i++) {
        text_append(names, sizeof names, "%s%04X", i ? ", " : "", results[i].landblock);
        if (results[i].outcome != LANDBLOCK_UNVISITED)
            text_append(names, sizeof names, " (%s)", landblock_outcome_names[results[i].outcome]);
    }
    document_heading(document, "Not visited");
    document_paragraph(document,
                       count > MOST_NOT_VISITED_NAMES
                           ? document_text(document, "%s, and %zu more in the landblocks view.",
                                           names, count - MOST_NOT_VISITED_NAMES)
                           : document_text(document, "%s.", names));
}

void landblocks_document_full(struct document *document, const struct record *record)
{
    if (record->landblocks.count == 0)
        return;
    struct landblock_counts counts = landblocks_count(record);
    struct landblock_result *worst = landblocks_sorted(record, WORST_FIRST);
    add_broken(document, worst, counts.broken);
    add_slowest(document, record, worst + counts.broken, counts.entered);
    add_not_visited(document, worst + counts.broken + counts.entered, counts.not_visited);
    heap_free(worst);
    document_add(document, (struct block){.kind = BLOCK_MAP, .map = record});
}
