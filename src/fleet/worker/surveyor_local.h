/* A survey, in the worker that has the operator. All the visitors are its members. */
#pragma once

#include "fleet/operator/replies.h"
#include "fleet/survey/loaded_set.h"
#include "fleet/worker/worker_local.h"

/* A visitor that has been in portal space for this long is no longer waited for. */
#define SURVEY_STUCK_SECONDS 10.0

enum visitor_phase {
    VISITOR_ASTRAY,    /* offline, or to be fetched home before it is used */
    VISITOR_RETURNING, /* it has been fetched home */
    VISITOR_FREE,
    VISITOR_SENT,
    VISITOR_STAYING,
    VISITOR_RETIRED, /* it cannot be moved */
};

struct visitor {
    struct member *member;
    enum visitor_phase phase;
    double since;                   /* in this phase; for one astray, since it was last offline */
    unsigned polls;                 /* that the server has answered in this phase */
    struct listed_landblock *visit; /* under way, or NULL */
    struct listed_landblock *last;  /* the visit before, while it has not left there; or NULL */
    uint32_t arrivals;              /* its client's count at the start of this phase */
    double revived;                 /* by then its last death has taken it to its lifestone */

    /* Of the visit: */
    bool is_dungeon, alone;
    double answered; /* when its client asked what the server has last answered */
    double lost;     /* when its connection ended, or 0 */
    double arrival_ms;
};

struct surveyor {
    struct worker *worker;
    struct landblock_list list;
    size_t left;
    struct visitor *visitors; /* for each of the worker's members */
    struct visitor *ordered;  /* last; NULL before the first order */
    struct loaded_set loaded;
    double next_poll;
    double server_holds; /* landblocks: its last count, and what visits have added since */
    bool timing_is_planned;
    size_t rows_taken;      /* in the last poll, by busy landblocks that visitors have left */
    bool listing_is_full;   /* of busy landblocks */
    double next_order;      /* none is given before it */
    double away_since;      /* of the operator, or 0 */
    unsigned barren_losses; /* of the server, since a landblock was last judged */
};

/* surveyor.c: what the operator's script asks, and reports. See struct operator_hooks. */
enum survey_task surveyor_next_task(struct surveyor *surveyor, bool is_idle, double *due);
void surveyor_take_poll(struct surveyor *surveyor, const char *reply, double asked);
void surveyor_take_exception(struct surveyor *surveyor);
double surveyor_wait_for_server(struct surveyor *surveyor); /* while the operator is offline */

/* survey_schedule.c */
void schedule_note_loaded(struct surveyor *surveyor, double landblocks); /* the server's count */
void schedule_plan_timing(struct surveyor *surveyor); /* does nothing until it is time */
struct listed_landblock *schedule_next_landblock(const struct surveyor *surveyor); /* or NULL */
void schedule_note_listing(struct surveyor *surveyor, const struct busy_landblock *rows,
                           size_t count);
double schedule_next_order(const struct surveyor *surveyor);

/* False if the server holds too many landblocks for that visit. */
bool schedule_take_room(struct surveyor *surveyor, uint16_t landblock, bool is_dungeon);

/* survey_visits.c: follows each visitor, and judges its landblock. */
void visit_begin(struct surveyor *surveyor, struct visitor *visitor, struct listed_landblock *visit,
                 bool is_dungeon);
void visitor_enter(struct surveyor *surveyor, struct visitor *visitor, enum visitor_phase phase);
void visitor_observe(struct surveyor *surveyor, struct visitor *visitor);

/* A row of the poll that was made at `asked`. */
void visits_take_reading(struct surveyor *surveyor, const struct busy_landblock *row, double asked);

/* The server has answered a poll that was made at `asked`, so it outlived all before that. */
void visitor_review(struct surveyor *surveyor, struct visitor *visitor, double asked);

/* Ends the visit as broken, and leaves the visitor to be fetched home. */
void visit_fail(struct surveyor *surveyor, struct visitor *visitor, enum landblock_outcome outcome,
                const char *format, ...) PRINTF_LIKE(4);

/* Ends a visit whose connection was lost. Only a visit that was made alone takes the blame. */
void visit_interrupt(struct surveyor *surveyor, struct visitor *visitor, bool server_lost);

/* Gives a landblock its outcome, and has it stored. */
void surveyor_record(struct surveyor *surveyor, struct listed_landblock *landblock,
                     enum landblock_outcome outcome, const char *detail);
void surveyor_store(struct surveyor *surveyor, const struct listed_landblock *landblock);
