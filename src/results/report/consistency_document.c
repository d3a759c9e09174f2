#include "results/report/consistency_document.h"

#include <inttypes.h>

#include "results/analysis/consistency.h"
#include "results/analysis/quantity.h"

enum {
    MOST_LISTED_GROUPS = 30
};

/* "1.2 (0.4 to 2.8)" */
static const char *rate_text(struct document *document, int64_t incidents, double exposure)
{
    struct count_interval interval = count_interval_of(incidents);
    if (exposure <= 0)
        return "-";
    return document_text(
        document, "%s (%s to %s)", phrase_number((double)incidents / exposure).text,
        phrase_number(interval.low / exposure).text, phrase_number(interval.high / exposure).text);
}

static void add_rates(struct document *document, const struct record *record, bool even_if_none)
{
    struct table *table = document_table(
        document, "lrrrr",
        CELLS("anomaly", "times", "incidents", "a client-hour (95%)", "in 1,000 teleports (95%)"));
    for (enum anomaly_kind kind = 0; kind < ANOMALY_KIND_COUNT; kind++) {
        struct anomaly_counts counts = consistency_count(record, kind);
        if (counts.anomalies == 0 && (!even_if_none || kind == ANOMALY_ROLLED_BACK))
            continue;
        table_row(
            table, counts.anomalies ? TONE_DOUBTFUL : TONE_PLAIN,
            CELLS(anomaly_kind_names[kind],
                  document_quantity(document, (double)counts.anomalies, ""),
                  document_quantity(document, (double)counts.incidents, ""),
                  rate_text(document, counts.incidents, record->coverage.client_seconds / 3600),
                  rate_text(document, counts.incidents, record->coverage.teleports / 1000)));
    }
}

static void add_repetition(struct document *document, const struct record *record)
{
    document_fact(document, "try again",
                  document_text(document, "the scenario \"%s\" with --seed %" PRId64,
                                record->run.description.scenario, record->run.description.seed));
}

void consistency_document_summary(struct document *document, const struct record *record)
{
    if (record->anomalies.count == 0)
        return;
    add_rates(document, record, false);
    add_repetition(document, record);
}

static void add_groups(struct document *document, const struct record *record)
{
    struct table *table =
        document_table(document, "llrl", CELLS("anomaly", "shown by", "times", "the first"));
    for (size_t i = 0; i < MIN(record->anomalies.count, MOST_LISTED_GROUPS); i++) {
        const struct anomaly_group *group = &record->anomalies.items[i];
        table_row(
            table, TONE_PLAIN,
            CELLS(
                anomaly_kind_names[group->kind],
                document_text(document, "%s%s", group->cause, group->known ? " (known fault)" : ""),
                document_quantity(document, (double)group->count, ""),
                document_text(document, "client %d at %s: %s", client_ordinal(group->client),
                              duration_text(group->elapsed).text, group->detail)));
    }
    if (record->anomalies.count > MOST_LISTED_GROUPS)
        document_paragraph(document, document_text(document, "The anomalies view has %zu more.",
                                                   record->anomalies.count - MOST_LISTED_GROUPS));
}

static void add_evidence(struct document *document, const struct record *record)
{
    size_t count = record->evidence.count;
    if (count > 0)
        document_paragraph(document,
                           document_text(document,
                                         "The evidence view has the last messages of %zu client%s, "
                                         "for portalstorm decode.",
                                         count, plural((double)count)));
    for (size_t i = 0; i < count; i++) {
        const struct evidence *evidence = &record->evidence.items[i];
        if (evidence->png_size == 0)
            continue;
        document_add(document,
                     (struct block){
                         .kind = BLOCK_PICTURES,
                         .name = document_text(document, "%s 0x%08X",
                                               anomaly_kind_names[evidence->kind], evidence->guid),
                         .pictures = {{document_text(document, "client %d%s at %s",
                                                     client_ordinal(evidence->client),
                                                     evidence->is_witness ? ", a witness," : "",
                                                     duration_text(evidence->elapsed).text),
                                       {evidence->png, evidence->png_size}}}});
    }
}

void consistency_document_full(struct document *document, const struct record *record)
{
    if (record->coverage.client_seconds == 0 && record->anomalies.count == 0)
        return;
    document_heading(document, "Consistency of the world");
    add_rates(document, record, true);
    document_paragraph(
        document,
        document_text(document,
                      "The rates are of incidents, in %s client-hours and %s teleports. One fault "
                      "that several clients meet at once is one incident.",
                      phrase_number(record->coverage.client_seconds / 3600).text,
                      phrase_number(record->coverage.teleports).text));
    if (record->anomalies.count == 0)
        return;
    add_groups(document, record);
    add_repetition(document, record);
    add_evidence(document, record);
}
