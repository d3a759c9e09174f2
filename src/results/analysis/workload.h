/* The workload verdict: did every stage have its clients, and did the bots do their steps? */
#pragma once

#include "results/analysis/verdict.h"
#include "results/store/record.h"

/* Needs the record's samples, intervals and steps. It judges the stages that end after the
 * record's `since`. */
struct verdict workload_judge(const struct record *record);
