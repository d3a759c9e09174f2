/*
 * Runs that portalstorm-lab --versus made in turns. A figure is judged by its change within each
 * round, so whatever the machine did to both turns drops out.
 */
#pragma once

#include "results/analysis/comparison.h"

/* Whether the two cohorts are the sides of one --versus. Call it before any run is left out. */
bool rounds_recognise(struct run_comparison *comparison);

/* Excuses the verdicts that the base failed too, and counts the turns that failed otherwise. Call
 * it before any run is left out. */
void rounds_weigh_failures(struct run_comparison *comparison);

/* Gives each contrast its change and its shift. */
void rounds_judge_figures(struct run_comparison *comparison);

/* Once the trial has been held: says whether the answer is clear, and doubts one that is not. */
void rounds_conclude(struct run_comparison *comparison);
