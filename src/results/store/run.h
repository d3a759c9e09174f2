/* What a run is made of, as it is written and as it is read. Times are seconds since its start. */
#pragma once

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

/* Any text but `scenario` and `server_kind` can be NULL. */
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
};

struct stage {
    const char *name; /* a stage that repeats can keep its name; its figures are then pooled */
    double start, end;
    int clients;
    bool warm_up, drain;
};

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

/* How an operation went over some time. All zero is empty. */
struct timings {
    int64_t succeeded, failed;
    struct histogram durations;
    struct histogram own_shares; /* of each duration, the generator's lateness and loading */
};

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
#define EVENT_LEDGER_RESIDUE   "ledger-residue"   /* the detail names the counter and its value */
#define EVENT_SERVER_LOST      "server-lost"      /* it dropped everybody, or went silent */
#define EVENT_SERVER_RESTARTED "server-restarted" /* its uptime began again */

/* A note of where the server spends its time. Reports list it, and do not mark it on charts. */
#define EVENT_SERVER_BUSIEST "server-busiest"

struct run_event {
    double elapsed;
    int client;
    const char *kind;
    const char *detail;
    bool failure; /* then the kind is its cause, by which reports group failures */
};
