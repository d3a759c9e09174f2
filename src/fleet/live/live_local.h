/* The inside of the live page. */
#pragma once

#include "fleet/live/http.h"
#include "fleet/live/live.h"
#include "fleet/live/timeline.h"
#include "results/analysis/running_threshold.h"
#include "results/report/document.h"

enum {
    LIVE_MOST_EVENTS = 12,
    LIVE_MOST_PICKS = 16,
    LIVE_MOST_STAGE_MARKS = 64,
};

struct live_operation {
    char name[DISPATCH_NAME_BYTES];
    struct timings all;           /* since the start, warm-up included */
    struct histogram this_second; /* durations */
    struct timeline p50, p95;
    double sampled_at;
};

/* All the events of one kind. */
struct live_event {
    struct event_dispatch last;
    int64_t count;
};

/* The run so far. */
struct live_figures {
    double elapsed;
    char phase[DISPATCH_NAME_BYTES];
    struct counter_sample latest;            /* of each counter, its last reading */
    double read_at[COUNTER_COUNT];           /* and when that was */
    struct timeline counters[COUNTER_COUNT]; /* a level's value, and a total's rise in a second */
    struct timeline succeeded, failed;       /* operations in a second */
    int64_t succeeded_this_second, failed_this_second;
    ARRAY(struct live_operation *) operations;
    ARRAY(struct running_threshold) thresholds;
    struct live_event events[LIVE_MOST_EVENTS]; /* the newest first */
    struct live_stage {
        double start;
        char name[DISPATCH_NAME_BYTES];
    } stages[LIVE_MOST_STAGE_MARKS];
    size_t stage_count;
};

/* A client that a page has picked. */
struct live_pick {
    struct portrait portrait;
    bool portrayed;
    double asked_at; /* by machine_now; 0 for a pick that is not in use */
    struct writer jpeg;
    int64_t frame; /* changes with the picture; 0 for none */
};

/* A body that is made again only when the run has moved on. */
struct live_body {
    char *text; /* from malloc */
    size_t size;
    double made_at; /* by machine_now */
};

struct live {
    const struct plan *plan;
    const char *label;
    struct live_hooks hooks;
    struct event_base *events;
    struct server_address address;
    struct http *http;

    struct live_figures figures;
    struct writer *sightings; /* of each worker */
    struct live_pick picks[LIVE_MOST_PICKS];
    int64_t frames;
    struct live_body board, fleet, metrics, portrait;
    double looked_at; /* by machine_now: when a page last asked for the fleet */
    bool ended;
};

/* figures.c */
void live_figures_init(struct live_figures *figures, const struct scenario *scenario);
void live_figures_release(struct live_figures *figures);

/* NaN if the counter is not measured, or its last reading is too old to stand for the present. */
double live_reading(const struct live *live, enum counter counter);

/* board.c: the part of the page that tells of the whole run. */
void live_board_add_standing(struct document *document, const struct live *live);
void live_board_add_history(struct document *document, const struct live *live);

/* clients.c. Asking for either of the first two also asks the workers for news. */
void live_write_fleet(struct live *live, FILE *out);
void live_write_portrait(struct live *live, int client, FILE *out);
const struct live_pick *live_find_pick(const struct live *live, int client); /* or NULL */

/* prometheus.c */
void live_write_metrics(struct live *live, FILE *out);
