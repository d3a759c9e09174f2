/* Runs that never happened, written through the real recorder, for tests and benchmarks. */
#pragma once

#include "base/random.h"
#include "results/store/record.h"
#include "results/store/recorder.h"

enum {
    MADE_UP_PLACES = 5,
    MADE_UP_VISIT_SECONDS = 37,
};

/* What a made-up client holds at its visits, beyond the noise of a clean one. */
struct made_up_soak {
    uint64_t seed;
    int clients;
    double seconds;
    double objects_a_lap; /* with their bodies, animations and memory */
    double effects_a_lap;
    bool meshes_append;      /* the buffer doubles for ever, while the bytes in use stay level */
    double players_a_lap;    /* the fleet bunches up; or, if negative, spreads out */
    int only_client;         /* the one that leaks, from 1; 0 for all */
    double process_mb_a_lap; /* which no ledger sees */
    double assets_a_lap, idle_assets_a_lap;
    double ping_ms;      /* the median; 0 for 5 */
    double knee_clients; /* past which the server slows down; 0 for never */
    double ramp_seconds;
};

/* Normal, with a deviation of 1. */
double made_up_normal(struct random *random);

/* A description with every fingerprint filled in, that started now. */
struct run_description made_up_description(const char *scenario);

/* Records the soak second by second, as one stage. Aborts if the store fails. */
void made_up_record(struct recorder *recorder, const struct made_up_soak *soak);

/* The whole of a finished and judged run. Returns its id; aborts if the store fails. */
int64_t made_up_run(struct store *store, const struct run_description *description,
                    const struct made_up_soak *soak);

/* The checkpoints alone, straight into a record, which is quick. */
void made_up_checkpoints(struct record *record, const struct made_up_soak *soak);

/* Of that many seeds from the soak's own on, how many fail client-leaks with `word`
 * in the detail. */
int made_up_leak_failures(struct made_up_soak soak, int seeds, const char *word);
