/* What a run is made of, as it is written and as it is read. Times are seconds since its start. */
#pragma once

#include <string.h>

#include "metrics/counters.h"
#include "metrics/histogram.h"

enum run_status {
    RUN_RUNNING,
    RUN_FINISHED,
    RUN_INTERRUPTED,
    RUN_FAILED, /* could not be carried out */
};

extern const char *const run_status_names[RUN_FAILED + 1];

struct meta_pair {
    const char *key, *value;
};

enum {
    MOST_SHARDS = 256
};

/* One machine's part of a run. NaN stands for what is not known. */
struct shard {
    int number, count; /* from 1 */
    int clients;
    double start_at; /* --start-at, as Unix time */
    double lead;     /* the time of the run at which that falls; the first login comes before it */
    bool own_standin;
    double late;         /* seconds from `start_at` until it was ready; NaN if it never was */
    double server_clock; /* what that read at `start_at`, as this machine's clock gave it */

    /* What a merge finds: */
    bool merged;
    double clock_behind; /* seconds, against the other shards' clocks */
    bool ended_early, generator_failed;
};

/* Any text but `scenario`, `server_kind` and `world_kind` can be NULL. */
struct run_description {
    const char *scenario;
    const char *scenario_json; /* resolved */
    const char *label;
    const char *testbed;
    int64_t started_at; /* Unix time */
    int64_t seed;
    int clients; /* the most that it asks for */
    bool virtual_time;
    const char *planted_leak;
    const char *server_kind; /* "ace" or "standin" */
    const char *server_address;
    const char *server_version;
    const char *profiler;      /* "perf" or "dotnet-trace", if it sampled the server */
    const char *world_kind;    /* "generated", "derived" or "own" */
    const char *world_variant; /* of a generated one: "standard" or "academy" */
    /* Runs are judged against one another only if these agree, so the scenario's must leave out
     * the seed and the planted leak, and the host's must name a class of machine, not one. */
    const char *scenario_fingerprint, *world_fingerprint, *host_fingerprint;
    const char *binary_fingerprint;
    const char *host; /* for people: "2 x AMD EPYC 7B13, 23 GB" */
    const struct meta_pair *meta;
    size_t meta_count;
    const char *const *thresholds;
    size_t threshold_count;
    const char *const *required; /* verdicts that must not be inconclusive */
    size_t required_count;
    const struct shard *shards; /* the one that it is, or by number those that it was merged from */
    size_t shard_count;
};

/* As in "on the generated world". */
static inline const char *run_world_name(const struct run_description *run)
{
    if (run->world_variant)
        return strcmp(run->world_variant, "academy") == 0 ? "the generated world (academy)"
                                                          : "the generated world";
    return strcmp(run->world_kind, "derived") == 0 ? "a derived world" : "the user's own world";
}

/* Equal for runs of the same world. A generated one stays the same from release to release,
 * although its bytes may not. Can be NULL. */
static inline const char *run_world_identity(const struct run_description *run)
{
    return run->world_variant ? run->world_variant : run->world_fingerprint;
}

static inline bool run_is_merged(const struct run_description *run)
{
    return run->shard_count > 0 && run->shards->merged;
}

/* NULL unless the run is one shard, and so only a part of what its scenario asks for. */
static inline const struct shard *run_lone_shard(const struct run_description *run)
{
    return run->shard_count > 0 && !run->shards->merged ? run->shards : NULL;
}

struct stage {
    const char *name; /* a stage that repeats can keep its name; its figures are then pooled */
    double start, end;
    int clients;
    bool warm_up, drain;
};

static inline bool stage_is_under_load(const struct stage *stage)
{
    return !stage->warm_up && !stage->drain;
}

/* The counters at one time. NaN stands for one that was not measured. */
struct counter_sample {
    double elapsed;
    double value[COUNTER_COUNT]; /* of a client's counter, the fleet's sum */
    double client_max[COUNTER_COUNT];
};

/* One with nothing measured. */
static inline struct counter_sample counter_sample_at(double elapsed)
{
    struct counter_sample sample = {.elapsed = elapsed};
    for (size_t i = 0; i < COUNTER_COUNT; i++)
        sample.value[i] = sample.client_max[i] = NAN;
    return sample;
}

/* Of two parts of one fleet. */
static inline void counter_sample_add(struct counter_sample *sum, const struct counter_sample *part)
{
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        if (!isnan(part->value[i]))
            sum->value[i] = part->value[i] + (isnan(sum->value[i]) ? 0 : sum->value[i]);
        sum->client_max[i] = fmax(sum->client_max[i], part->client_max[i]);
    }
}

static inline void counter_sample_drop_server(struct counter_sample *sample)
{
    for (size_t i = 0; i < COUNTER_COUNT; i++)
        if (counter_table[i].scope == SCOPE_SERVER)
            sample->value[i] = NAN;
}

/* For a part that has gone: it holds nothing now, and what it did stays done. */
static inline void counter_sample_zero_levels(struct counter_sample *sample)
{
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        if (counter_table[i].kind == KIND_LEVEL) {
            sample->value[i] = isnan(sample->value[i]) ? NAN : 0;
            sample->client_max[i] = isnan(sample->client_max[i]) ? NAN : 0;
        }
    }
}

/* How an operation went over some time. All zero is empty. */
struct timings {
    int64_t succeeded, failed;
    int64_t unfinished;          /* still under way when their client left */
    struct histogram durations;  /* of all but those that were refused */
    struct histogram own_shares; /* of each duration, the generator's lateness and loading */
};

static inline int64_t timings_count(const struct timings *timings)
{
    return timings->succeeded + timings->failed + timings->unfinished;
}

static inline void timings_add(struct timings *into, const struct timings *from)
{
    into->succeeded += from->succeeded;
    into->failed += from->failed;
    into->unfinished += from->unfinished;
    histogram_merge(&into->durations, &from->durations);
    histogram_merge(&into->own_shares, &from->own_shares);
}

/* What a frame has in place of a place, if it shows a moment. The second is followed by a cause. */
#define MOMENT_FIGHT   "a fight"
#define MOMENT_FAILURE "a failure: "

/* Where and when a client stood at a settled point of its route. */
struct visit {
    double elapsed;
    int client;
    int lap; /* how many times this client has been at this place, from 1 */
    const char *place;
};

enum {
    EVENT_NO_CLIENT = -1
};

/* The kinds of event that verdicts look for. */
#define EVENT_LEDGER_RESIDUE   "ledger-residue" /* the detail names the counter and its value */
#define EVENT_ABORTED          "aborted"        /* a condition of "abort_when" came true */
#define EVENT_SERVER_LOST      "server-lost"    /* it dropped everybody, or went silent */
#define EVENT_SERVERS_DIFFER   "servers-differ" /* shards were given different addresses */
#define EVENT_SCRIPT_ERROR     "script-error"   /* it ended its bot; the detail has file and line */
#define EVENT_SERVER_RESTARTED "server-restarted" /* its uptime began again */

/* Failures that are not the server's, though they leave it looking lost. */
#define EVENT_GENERATOR_STALLED                                                                    \
    "generator-stalled"                 /* for so long that a connection was given up              \
                                         */
#define EVENT_CLOCK_DRIFT "clock-drift" /* our clock and the server's differ in rate */
#define EVENT_PATH_BROKEN "path-broken" /* a proxy or a NAT drops every flow at one age */

/* A bot that travels never reached a place. With more of them than that, it is another workload. */
#define EVENT_STRANDED           "stranded"
#define TOLERATED_STRANDED_SHARE 0.1

/* How a stage of a search ended. */
#define EVENT_STEP_HELD      "step-held"
#define EVENT_STEP_DOUBTED   "step-doubted"
#define EVENT_STEP_GAVE      "step-gave"
#define EVENT_STEP_RECOVERED "step-recovered"

#define EVENT_ALLOCATION_STALLED "allocation-stalled"

#define EVENT_OTHER_PLAYERS "other-players"

/* A tool that looks into the server failed, which cost only what it was to show. */
#define EVENT_PROFILER_FAILED "profiler-failed"
#define EVENT_CENSUS_FAILED   "census-failed"

/* A note of where the server spends its time. Reports list it, and do not mark it on charts. */
#define EVENT_SERVER_BUSIEST "server-busiest"
#define EVENT_PLACE_FOUND    "place-found"

struct run_event {
    double elapsed;
    int client;
    const char *kind;
    const char *detail;
    bool failure; /* then the kind is its cause, by which reports group failures */
};
