/*
 * What a worker and the supervisor tell each other, over a socket pair. Sending never waits. Both
 * ends are one program, so a record is a struct as it lies in memory, with any bytes after it.
 */
#pragma once

#include "base/error.h"
#include "client/login.h"
#include "metrics/ledger.h"
#include "results/store/run.h"
#include "scenario/scenario.h"

struct channel;
struct event_base;

enum record_kind {
    /* To the supervisor: */
    RECORD_READY,      /* the contexts are made */
    RECORD_SECOND,     /* second */
    RECORD_TIMINGS,    /* timings, then its two encoded histograms */
    RECORD_EVENT,      /* event */
    RECORD_CHECKPOINT, /* visit, then a struct ledger */
    RECORD_FRAME,      /* visit, then a PNG file */
    RECORD_DRAINED,    /* drained */
    RECORD_FATAL,      /* error */
    RECORD_DONE,

    /* To the workers: */
    RECORD_START, /* time: the run's origin by machine_now */
    RECORD_STAGE, /* stage, to follow the last */
    RECORD_STOP,

    /* From one worker to all, by way of the supervisor: */
    RECORD_OPEN,    /* time: the first login went well, and the stages begin */
    RECORD_SUMMONS, /* summons: a bot asks the operator to move it */
    RECORD_ORDERED, /* summons: the operator gave the order at `time` */
};

enum {
    RECORD_NAME_BYTES = 64
};

struct second_record {
    struct counter_sample counters;
    int accounts_online; /* the most of this worker's that the server could be counting */
    int population;      /* as the server reported it in this second, or -1 */
};

struct timings_record {
    char operation[RECORD_NAME_BYTES];
    int stage;
    double start, end;
    int64_t succeeded, failed;
    size_t durations_size;
};

struct event_record {
    double elapsed;
    int client;
    bool failure;
    char kind[RECORD_NAME_BYTES];
    char detail[1024];
};

struct visit_record {
    double elapsed;
    int client, lap;
    char place[RECORD_NAME_BYTES];
};

struct drained_record {
    struct counter_sample counters;
    bool collected;
};

struct stage_record {
    char name[RECORD_NAME_BYTES];
    struct scenario_stage stage; /* its own name means nothing here */
    double start;
};

struct summons {
    int client;
    uint32_t guid;
    char character[LOGIN_NAME_BYTES];
    struct position destination;
    double time;
};

union record_body {
    double time;
    struct error error;
    struct second_record second;
    struct timings_record timings;
    struct event_record event;
    struct visit_record visit;
    struct drained_record drained;
    struct stage_record stage;
    struct summons summons;
};

struct record {
    enum record_kind kind;
    union record_body body;
    const uint8_t *tail; /* valid until the handler returns */
    size_t tail_size;
};

struct channel_handler {
    void *context;
    void (*handle)(void *context, const struct record *record);
    void (*closed)(void *context);
};

/* Takes over the socket. */
struct channel *channel_create(struct event_base *events, int socket,
                               struct channel_handler handler);
void channel_destroy(struct channel *channel); /* NULL is allowed */

void channel_send(struct channel *channel, const struct record *record);

/* Bytes that the other end has yet to take; 0 once it has gone. */
size_t channel_backlog(const struct channel *channel);
