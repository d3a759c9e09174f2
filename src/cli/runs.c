#include <inttypes.h>

#include "cli/results.h"
#include "results/analysis/quantity.h"
#include "results/report/run_document.h"

static bool add_run(struct results *results, struct table *table, const struct run *run,
                    struct error *error)
{
    struct document *document = &results->document;
    const struct run_description *about = &run->description;
    struct findings findings = {0};
    struct record record = {0};
    bool loaded = findings_load(&findings, results->store, run->id, error) &&
                  record_load(&record, results->store, run->id, 0, 0, error);
    const char *result =
        findings.verdicts.count > 0 ? standing_names[standing_of(run, &findings)] : "-";
    const char *clients = run_clients(document, &record, &findings);
    record_release(&record);
    findings_release(&findings);
    const struct shard *shard = run_lone_shard(about);
    const char *part =
        shard ? document_text(document, ", shard %d/%d", shard->number, shard->count) : "";
    table_row(table, TONE_PLAIN,
              CELLS(document_text(document, "%" PRId64, run->id),
                    document_text(document, "%.16s", phrase_date(about->started_at).text),
                    document_text(document, "%s%s", about->scenario, part), clients,
                    document_text(document, "%s", duration_text(run->duration).text),
                    document_text(document, "%s%s", about->server_kind,
                                  about->virtual_time ? ", virtual" : ""),
                    document_text(document, "%s", about->world_kind), run_status_names[run->status],
                    result, document_text(document, "%s", about->label ? about->label : "")));
    return loaded;
}

static bool write_runs(struct results *results, const struct catalogue *catalogue,
                       struct error *error)
{
    if (results->format == FORMAT_JSON) {
        results->json = json_of_catalogue(catalogue);
        return results_write(results, error);
    }
    if (results->format != FORMAT_TEXT)
        return error_input(error, "runs has the formats text and json");
    struct table *table =
        document_table(&results->document, "rllrrlllll",
                       CELLS("id", "started (UTC)", "scenario", "clients", "length", "server",
                             "world", "status", "result", "label"));
    for (size_t i = 0; i < catalogue->runs.count; i++)
        if (!add_run(results, table, &catalogue->runs.items[i], error))
            return false;
    return results_write(results, error);
}

static int list_runs(const struct arguments *arguments)
{
    struct results results;
    struct catalogue catalogue = {0};
    struct error error;
    bool done = results_open(&results, arguments, &error) &&
                catalogue_load(&catalogue, results.store, &error) &&
                write_runs(&results, &catalogue, &error);
    catalogue_release(&catalogue);
    results_close(&results);
    return done ? EXIT_PASSED : error_report(&error);
}

const struct command command_runs = {
    .name = "runs",
    .operands = "",
    .summary = "List the runs in a database",
    .flags = (const struct flag[]){DATABASE_FLAG,
                                   {"format", "NAME", "text (the default) or json", NULL},
                                   {0}},
    .run = list_runs,
};
