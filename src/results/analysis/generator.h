/* The generator verdict: could our own lateness, lost time or dropped packets move a figure? */
#pragma once

#include "results/analysis/verdict.h"
#include "results/store/record.h"

/* Needs the record's samples and intervals. */
struct verdict generator_judge(const struct record *record);
