/*
 * The reports for programs. Within a version, keys are added but never removed or changed in
 * meaning; portalstorm-database(5) lists them. Each function returns a new reference.
 */
#pragma once

#include <jansson.h>

#include "results/analysis/assessment.h"
#include "results/analysis/comparison.h"
#include "results/analysis/trend.h"

json_t *json_of_catalogue(const struct catalogue *catalogue);
json_t *json_of_assessment(const struct assessment *assessment);
json_t *json_of_comparison(const struct run_comparison *comparison);
json_t *json_of_trend(const struct trend *trend);
