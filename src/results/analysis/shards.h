/* Whether the shards of a merged run put the scenario's whole load on one server at one time. */
#pragma once

#include "results/analysis/verdict.h"
#include "results/store/record.h"

/* A start or a clock that is nearer than this is right. The server's clock, by which the shards'
 * are compared, moves only between its ticks. */
#define SHARD_SLACK_SECONDS 2.0

struct verdict shards_judge(const struct record *record);
