/*
 * Writes one run. Everything is copied and waits in memory until the next commit, so only
 * recorder_create, recorder_commit and recorder_finish touch the disk or hold a lock.
 */
#pragma once

#include "metrics/ledger.h"
#include "results/store/landblock_result.h"
#include "results/store/run.h"
#include "results/store/step_count.h"
#include "results/store/store.h"

struct recorder;

/* Stores a new run, as running. NULL if it cannot be written. */
struct recorder *recorder_create(struct store *store, const struct run_description *description,
                                 struct error *error);

/* A run that was not finished will show as interrupted. NULL is allowed. */
void recorder_destroy(struct recorder *recorder);

int64_t recorder_run_id(const struct recorder *recorder);

/* For a server that only a login shows to be a stand-in. */
void recorder_server_kind(struct recorder *recorder, const char *kind);

/* In place of any that has its number. */
void recorder_shard(struct recorder *recorder, const struct shard *shard);

/* Call it as each stage begins, with its planned end; the stage before it ends there and then.
 * Returns its number, from 0. A scenario without stages still has one. */
int recorder_stage(struct recorder *recorder, const struct stage *stage);

/* Ends the present stage at that time, unless it has ended before. */
void recorder_cut_stage(struct recorder *recorder, double elapsed);

/* Once a second. */
void recorder_counters(struct recorder *recorder, const struct counter_sample *sample);

/* Adds the operations that ended in [start, end), which is best a second. Several workers can each
 * give the same interval. The recorder joins the intervals of a long run, to save space. */
void recorder_timings(struct recorder *recorder, int stage, const char *operation, double start,
                      double end, const struct timings *timings);

void recorder_checkpoint(struct recorder *recorder, const struct visit *visit,
                         const struct ledger *ledger);
void recorder_checkpoint_values(struct recorder *recorder, const struct visit *visit,
                                const double values[COUNTER_COUNT]);

/* Of each client at each place, the first frame and the latest are kept. */
void recorder_frame(struct recorder *recorder, const struct visit *visit, const void *png,
                    size_t size);

/* Adds to what the step has in that stage. */
void recorder_steps(struct recorder *recorder, const struct step_count *count);

void recorder_event(struct recorder *recorder, const struct run_event *event);

/* In place of any earlier result for that landblock. */
void recorder_landblock(struct recorder *recorder, const struct landblock_result *result);

/* The server's counters at the end of a drain. Its heap is judged only if it was `collected`. */
void recorder_drain(struct recorder *recorder, const struct counter_sample *sample, bool collected);

/*
 * Stores all that waits, in one transaction; call it about once in a second of the wall clock.
 * False if the disk is full or the file stays locked for 10 s. What was stored before is then
 * intact, and what waited is kept for another try.
 */
bool recorder_commit(struct recorder *recorder, double elapsed, int64_t unix_time,
                     struct error *error);

/* Cuts the last stage, and commits with that status. `reason` can be NULL. With RUN_RUNNING the run
 * can be judged before a second call tells everybody how it ended. */
bool recorder_finish(struct recorder *recorder, double elapsed, enum run_status status,
                     const char *reason, struct error *error);
