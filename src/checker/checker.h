/*
 * Holds the clients' observations against one another, and reports where the server's world does
 * not add up. It has no clock and asks nobody anything: the same observations in the same order
 * give the same anomalies. Each client's must come in order; different clients' need not.
 */
#pragma once

#include "checker/observation.h"
#include "metrics/anomalies.h"

enum cause {
#define CAUSE(constant, ...) CAUSE_##constant,
#include "checker/causes.def"
#undef CAUSE
    CAUSE_COUNT
};

extern const struct cause_info {
    const char *name;
    enum anomaly_kind kind;
} cause_table[CAUSE_COUNT];

enum {
    NO_WITNESS = -1
};

struct anomaly {
    enum cause cause;
    double since, time; /* when it first showed, and when it was certain */
    int client, witness;
    uint32_t guid;
    const char *name; /* empty if nobody was told it */
    struct spot spot;
    bool is_bot;          /* the object is one of our own */
    bool is_known;        /* of expiry_race.c, or of client/landblock_loss.c */
    bool starts_incident; /* as against another client's, or another object's, share of the last */
    char detail[512];
};

/* The anomaly is valid during the call. */
typedef void anomaly_listener(void *context, const struct anomaly *anomaly);

/* Clients are numbered from 0 to below `clients`. */
struct checker *checker_create(int clients, anomaly_listener *listen, void *context);
void checker_destroy(struct checker *checker); /* NULL is allowed */

void checker_observe(struct checker *checker, const struct observation *observation);

/* The server was found to have gone down or restarted, at about that time. */
void checker_note_outage(struct checker *checker, double time);

/* What it has judged since the last call. */
struct coverage checker_take_coverage(struct checker *checker);

int64_t checker_held_bytes(const struct checker *checker);
