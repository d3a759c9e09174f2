/* What is said of one run. */
#pragma once

#include "results/analysis/assessment.h"
#include "results/report/document.h"

/* One screen: the verdicts, the operations, what the fleet reached, and where the database is. */
void run_document_summary(struct document *document, const struct assessment *assessment,
                          const char *database);

/* All there is. The document borrows from the assessment. */
void run_document_full(struct document *document, const struct assessment *assessment,
                       bool with_charts);

/* Shared with other reports: `run 12 "label"`, and `ACE 1.76 at 127.0.0.1:9000`. */
const char *run_name(struct document *document, const struct run *run);
const char *run_server(struct document *document, const struct run *run);

/* "key=value, key=value", or "". */
const char *run_meta(struct document *document, const struct run *run);
