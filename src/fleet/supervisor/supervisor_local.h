/* The inside of the supervisor. */
#pragma once

#include "checker/checker.h"
#include "fleet/channel.h"
#include "fleet/live/live.h"
#include "fleet/machine.h"
#include "fleet/notices.h"
#include "fleet/supervisor/limit.h"
#include "fleet/supervisor/supervisor.h"
#include "fleet/timetable.h"
#include "results/analysis/verdict.h"
#include "results/store/recorder.h"

struct child {
    struct supervisor *supervisor;
    pid_t process; /* 0 once it has been waited for */
    int socket;
    struct channel *channel;
    bool ready, done, died;
    int silent_ticks;                      /* since its last dispatch */
    ARRAY(struct second_dispatch) seconds; /* that wait for the other workers' */
    struct second_dispatch latest;
};

enum {
    WATCH_SECONDS = 20
};

/* What the last seconds say of the server. */
struct watch {
    struct watched_second {
        double in_world, disconnects;
    } recent[WATCH_SECONDS];
    size_t seconds;
    bool server_lost, process_lost;
};

struct stranger_watch {
    struct counted_second {
        double elapsed;
        int accounts_online;
    } recent[WATCH_SECONDS];
    size_t seconds;
    double last_excess; /* when the server last counted more players than ours; or 0 */
};

struct abort_watch {
    struct abort_condition *conditions;
    size_t count;
    struct verdict verdict; /* without a name until a condition comes true */
};

/* The search for the most clients that hold. */
struct search {
    int session_limit;
    int held, gave; /* the most that held, and the fewest that did not; 0 for none */
    int trying;     /* the clients of the last step */
    bool doubting, confirming, confirmed;
    double least_ping_ms;              /* of the medians at the ends of the stages; or 0 */
    double recovering_since;           /* or 0 */
    double spare_seconds, spare_since; /* the machine's, from the start of what is judged */
    char what_gave[400];
    struct limit_evidence evidence;        /* of the step that gave with the fewest clients */
    struct limit_evidence higher_evidence; /* of the last before it that named the server */
    int higher_clients;                    /* or 0 */
    double loop_percent; /* the server's highest since the number of clients changed; or NaN */
    bool loop_reading_is_late; /* the next one began before that change */
    bool clock_drifts;
    struct verdict generator; /* on the two steps that the answer rests on */
    struct verdict workload;  /* on the last step that held */
    bool steps_failed;        /* in the last step that gave */
    char obstacle[600];       /* what ended the search without an answer; or "" */
};

/* The counts are of what has been stored. Second indexes are booleans. */
struct checking {
    struct checker *checker; /* NULL unless the run is checked */
    int64_t named;
    int64_t events[ANOMALY_KIND_COUNT][2]; /* by whether they are failures */
    int evidence[CAUSE_COUNT][2];          /* by whether the fault is known; or asked for */
    int witnesses[CAUSE_COUNT];
};

struct machine_reading {
    double time; /* by machine_now */
    double spare_seconds, workers_seconds;
};

struct progress_line {
    bool on_terminal, line_open;
    double last_line; /* by machine_now */
    struct counter_sample previous;
    int64_t failed;
    size_t landblocks_left; /* of a survey */
    struct histogram pings; /* since the last line */
    bool ending;            /* the last line was of the final logoff */
};

struct supervisor {
    struct plan *plan;
    struct run_description description;
    struct shard shard; /* stored only if the plan is one */
    struct event_base *events;
    pid_t standin; /* or 0 */
    struct child *children;

    struct store *store;
    struct recorder *recorder; /* NULL until the workers are ready */
    bool store_failed;         /* then only the ending tries it again */
    double origin;             /* by machine_now: of the workers' clock; 0 until they have one */
    struct timetable timetable;
    bool opened; /* the first login went well */
    size_t stages_recorded;
    struct counter_sample latest;
    struct timings scratch;
    double measured_at; /* by machine_now: its own usage */
    struct process_usage usage;
    bool frames_unwritable;

    double interrupted_at;  /* by machine_now, or 0 */
    enum run_status status; /* RUN_RUNNING unless it was stopped early */
    struct error error;     /* and then, why */

    bool shares_machine; /* with the server */
    bool server_is_standin;
    struct inspecting *inspecting; /* NULL in virtual time, and outside the run */
    struct error profiler_lack;    /* why perf is not the profiler */
    struct machine_reading machine;
    struct notices notices;
    struct watch watch;
    struct stranger_watch strangers;
    struct abort_watch abort;
    struct checking checking;
    struct travels {
        int workers;
        int bots[TRAVEL_RECORD_COUNT];
    } travels;
    struct search search;
    struct live *live; /* NULL without --live */
    struct progress_line progress;
};

/* supervisor.c */
void supervisor_tell_workers(struct supervisor *supervisor, const struct dispatch *dispatch);
void supervisor_stop(struct supervisor *supervisor, enum run_status status,
                     const struct error *reason); /* the first reason stands */
void supervisor_event(struct supervisor *supervisor, const char *kind, const char *format, ...)
    PRINTF_LIKE(3);

/* sizing.c. False if the machine has too little memory or too few descriptors for the run. */
bool sizing_check(const struct plan *plan, struct error *error);

/* children.c. They are forked before there is any thread, database or GL context. */
bool children_start(struct supervisor *supervisor, struct error *error);
bool child_is_in_state(pid_t process, int state);                          /* WEXITED or WSTOPPED */
bool child_collect(pid_t *process, const char *name, struct error *error); /* false if it died */
bool children_check_standin(struct supervisor *supervisor, struct error *error); /* or has ended */
void children_end(struct supervisor *supervisor);

/* watchdog.c. Call it once a second. */
void watchdog_tick(struct supervisor *supervisor);

/* start.c */
void start_announce(struct supervisor *supervisor);
void start_when_due(struct supervisor *supervisor); /* once the workers are ready */
void start_note_opening(struct supervisor *supervisor, const struct opening *opening);

/* describe.c */
struct recorder *describe_run(struct supervisor *supervisor, struct error *error);

/* collect.c: from the workers' dispatches to the database. */
void collect_dispatch(struct child *child, const struct dispatch *dispatch);
void collect_stages(struct supervisor *supervisor, size_t at_least, double elapsed);  /* begun */
const struct timed_stage *collect_present_stage(const struct supervisor *supervisor); /* or NULL */

/* seconds.c. Records each second that no worker has yet to report. */
void seconds_join(struct supervisor *supervisor);

/* allowance.c. Call it about once a second. */
void allowance_update(struct supervisor *supervisor);

/* checking.c */
void checking_init(struct supervisor *supervisor);
void checking_observe(struct supervisor *supervisor, const struct dispatch *dispatch);
void checking_take_evidence(struct supervisor *supervisor, const struct dispatch *dispatch);
void checking_note_event(struct supervisor *supervisor, const char *kind, double elapsed);
void checking_record_coverage(struct supervisor *supervisor); /* before each commit */

/* frames.c */
void frames_write(struct supervisor *supervisor, const struct visit *visit, const void *png,
                  size_t size);

/* watch.c */
void watch_second(struct supervisor *supervisor, struct second_dispatch *second);

/* inspecting.c. The profiler is chosen before the run is described. Call the update once a second.
 */
void inspecting_choose_profiler(struct supervisor *supervisor);
void inspecting_start(struct supervisor *supervisor);
void inspecting_add_timings(struct inspecting *inspecting, const struct timings_dispatch *heading,
                            const struct timings *timings);
void inspecting_add_counters(struct inspecting *inspecting, struct counter_sample *sample);
void inspecting_update(struct supervisor *supervisor);
void inspecting_finish(struct supervisor *supervisor);

/* strangers.c */
void strangers_check_second(struct supervisor *supervisor, const struct second_dispatch *second);

/* travels.c. Takes one worker's counts, and judges when it has them all. */
void travels_add(struct supervisor *supervisor, const int *of_worker);

/* abort.c */
void abort_init(struct supervisor *supervisor);
void abort_release(struct abort_watch *watch);
void abort_add_timings(struct supervisor *supervisor, const struct timed_stage *timed,
                       const char *operation, const struct timings *timings);
void abort_check_second(struct supervisor *supervisor, const struct counter_sample *sample);

/* search.c */
void search_update(struct supervisor *supervisor);
void search_note_second(struct search *search, const struct counter_sample *sample);

/* capacity.c */
void capacity_add_verdict(const struct supervisor *supervisor, struct findings *findings);

/* conclude.c */
enum exit_code conclude_run(struct supervisor *supervisor);

/* progress.c */
void progress_note(struct progress_line *progress, const char *format, ...) PRINTF_LIKE(2);
void progress_announce(struct supervisor *supervisor);
const char *progress_phase(const struct supervisor *supervisor); /* such as the stage's name */
void progress_show(struct supervisor *supervisor);
void progress_clear(struct progress_line *progress);
