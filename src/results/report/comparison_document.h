/* What is said of two runs side by side. */
#pragma once

#include "results/analysis/comparison.h"
#include "results/report/document.h"

extern const char *const shift_names[SHIFT_UNMATCHED + 1];

void comparison_document(struct document *document, const struct run_comparison *comparison);
