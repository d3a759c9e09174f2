/* Things to be done at a time. An alarm lives inside its owner, and all zero is one that is off. */
#pragma once

#include "base/array.h"

struct standin;

typedef void alarm_handler(struct standin *server, void *owner);

struct alarm {
    double due;
    uint64_t turn; /* alarms that are due together ring in the order that they were set */
    size_t place;  /* in the schedule, from 1 */
    alarm_handler *handler;
    void *owner;
};

/* A binary heap. Start one as {.heap = heap}. */
struct schedule {
    struct heap *heap;
    ARRAY(struct alarm *) alarms;
    uint64_t turns;
};

static inline bool alarm_is_set(const struct alarm *alarm)
{
    return alarm->place != 0;
}

/* Replaces whatever the alarm was set to. */
void alarm_set(struct schedule *schedule, struct alarm *alarm, double due, alarm_handler *handler,
               void *owner);
void alarm_cancel(struct schedule *schedule, struct alarm *alarm);

/* INFINITY if none is set. */
double schedule_due(const struct schedule *schedule);

/* Takes the earliest alarm off the schedule if it is due; otherwise NULL. */
struct alarm *schedule_take(struct schedule *schedule, double now);

void schedule_release(struct schedule *schedule);
