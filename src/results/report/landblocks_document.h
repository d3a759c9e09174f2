/* A survey's part of a report. Each function adds nothing for a run that is no survey. */
#pragma once

#include "results/report/document.h"

/* One short table: the broken, and then the slowest. */
void landblocks_document_summary(struct document *document, const struct record *record);

/* The broken, the slowest, those not visited and the map; and a failed test case for each broken
 * one. The map borrows the record. */
void landblocks_document_full(struct document *document, const struct record *record);
