/* What is said of a scenario's history. */
#pragma once

#include "results/analysis/trend.h"
#include "results/report/document.h"

void trend_document(struct document *document, const struct trend *trend, bool with_charts);
