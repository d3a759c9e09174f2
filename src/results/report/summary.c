#include "results/report/summary.h"

#include "results/report/run_document.h"

bool summary_print(struct store *store, int64_t run_id, FILE *out, enum exit_code *code,
                   struct error *error)
{
    struct assessment assessment = {0};
    bool loaded = assessment_load(&assessment, store, run_id, false, error);
    if (loaded) {
        struct document document = {0};
        run_document_summary(&document, &assessment, store_path(store));
        document_write_text(&document, out);
        document_release(&document);
        *code = standing_exit_code(standing_of(&assessment.record.run, &assessment.findings));
    }
    assessment_release(&assessment);
    return loaded;
}
