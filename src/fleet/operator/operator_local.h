/*
 * The inside of the operator. It puts one question to the server at a time, because a refusal does
 * not say what it refuses. Whenever none is open, the monitor and then the mover may ask the next.
 */
#pragma once

#include "fleet/operator/operator.h"
#include "fleet/operator/replies.h"

enum reply_kind {
    REPLY_TEXT,    /* a line that holds one of the question's marks */
    REPLY_ARRIVAL, /* the operator has been teleported */
    REPLY_REFUSAL, /* its account lacks the right, or the server the command */
    REPLY_SILENCE,
    REPLY_STUCK, /* it was left in portal space, and has taken itself home */
};

#define STUCK_CURE                                                                                 \
    "the operator has gone back to the start, so see the server's log, and leave that place out"

struct reply {
    enum reply_kind kind;
    const char *text; /* never NULL */
    double asked;
};

struct question {
    const char *command;
    const char *marks[2];
    /* It may ask another, or be NULL. It is not called if the connection ends first. */
    void (*answered)(struct operator_desk *desk, struct reply reply);
    bool teleports;
};

struct dialogue {
    struct question question; /* all zero while none is open */
    double asked;
    uint32_t arrivals;
    char *heard;
    bool stuck;
};

enum topic {
    TOPIC_COLLECTION,
    TOPIC_HEAP,
    TOPIC_STATUS,
    TOPIC_PROFILE,
    TOPIC_START_PROFILE,
    TOPIC_RESET_PROFILE,
    TOPIC_LANDBLOCKS,
    TOPIC_PLAYERS,
    TOPIC_COUNT,
};

struct monitor {
    double next_poll;
    bool polling;
    enum topic topic;
    struct topic_history {
        bool complained, answered;
        unsigned misses;
    } history[TOPIC_COUNT];
    struct counter_sample poll;   /* what this poll has read */
    struct counter_sample unsent; /* what operator_take_figures has yet to take */

    double uptime, uptime_read; /* the uptime is NaN until it has been read */

    enum profile_state {
        PROFILE_UNREAD,
        PROFILE_OFF,
        PROFILE_READ,
    } profile_state; /* in this poll */
    bool started_profile;
    struct server_profile baseline;
    double baseline_time; /* NaN while there is none */

    bool reviewing; /* this poll names what is busiest */
    size_t stages_reviewed;
    double last_review;

    bool sampling_drain, collected;
    size_t stages_drained;
    bool said_drain_is_short;
};

struct errand {
    struct summons summons;
    bool in_round;
    size_t preparations; /* that have been made */
    unsigned searches;   /* times that the operator has gone to the bot to make them */
    bool unprepared;     /* and has given up */
};

struct mover {
    ARRAY(struct errand) queue; /* oldest first */
    bool *prepared;             /* for each client */
    struct summons current;     /* which the open question is about */
    struct position standing_at;
    uint32_t standing_since; /* the count of that arrival */
    double next_order;
    unsigned failed_trips; /* in a row */
    bool cannot_prepare, said_unprepared;
    size_t stages_homed;
};

struct caller {
    uint32_t serial;    /* of its last note */
    double clock_ahead; /* of ours, less the time that the note took */
};

struct reception {
    struct caller *callers; /* for each client */
    ARRAY(struct summons) unanswered;
};

struct operator_desk {
    struct member member;
    enum {
        DESK_AWAY,
        DESK_SETTLING,
        DESK_AT_WORK,
    } state;
    struct position home; /* where new characters start */
    double rescue_time;   /* when it leaves a teleport that has not ended; 0 outside portal space */
    size_t places_found;  /* so many of the scenario's have a position */
    struct dialogue dialogue;
    struct monitor monitor;
    struct mover mover;
    struct reception reception;
    struct surveyor *surveyor; /* NULL unless the scenario is a survey */
};

/* operator.c. `then` gets an arrival at once if it is there already; it may be NULL. */
void operator_go_home(struct operator_desk *desk,
                      void (*then)(struct operator_desk *desk, struct reply reply));

/* lookup.c. Ends with the operator at work, or with the run refused. */
void lookup_places(struct operator_desk *desk);

/* dialogue.c */
void dialogue_tell(struct operator_desk *desk, const char *command, const char *arguments);
void dialogue_ask(struct operator_desk *desk, const struct question *question,
                  const char *arguments);
void dialogue_tell_go(struct operator_desk *desk, const struct position *position);
void dialogue_go(struct operator_desk *desk, const struct position *position,
                 void (*answered)(struct operator_desk *desk, struct reply reply));
void dialogue_hear(struct dialogue *dialogue, const char *text);
void dialogue_update(struct operator_desk *desk, double now);
double dialogue_deadline(const struct dialogue *dialogue); /* INFINITY while none is open */
void dialogue_drop(struct dialogue *dialogue);

/* reception.c */
void reception_init(struct reception *reception, const struct scenario *scenario);
void reception_release(struct reception *reception);
void reception_answer(
    struct operator_desk *desk); /* the notes that have come since the last call */
void reception_tell(struct operator_desk *desk, enum note_kind kind, const struct summons *summons);

/* Each update asks at most one question, and otherwise returns when it next has something to do. */

/* monitor.c */
void monitor_init(struct monitor *monitor);
void monitor_resume(struct monitor *monitor); /* on a new connection */
double monitor_update(struct operator_desk *desk);
void monitor_leave(struct operator_desk *desk);

/* mover.c */
void mover_init(struct mover *mover, const struct scenario *scenario);
void mover_release(struct mover *mover);
void mover_add(struct mover *mover, const struct summons *summons);
double mover_update(struct operator_desk *desk);

/* surveyor.c */
struct surveyor *surveyor_create(struct worker *worker);
void surveyor_destroy(struct surveyor *surveyor); /* NULL is allowed */
double surveyor_update(struct operator_desk *desk);
double surveyor_wait_for_server(struct surveyor *surveyor); /* while the operator is offline */
void surveyor_note_timing(struct surveyor *surveyor, const struct member *member,
                          const struct timing *timing);

/* schedule.c. Takes the server's own count. */
void schedule_note_loaded(struct surveyor *surveyor, double landblocks);
