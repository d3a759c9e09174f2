/* Things to be done at a time. An alarm lives inside its owner, and all zero is one that is off. */
#pragma once

#include <math.h>

#include "base/timer_heap.h"

struct standin;

typedef void alarm_handler(struct standin *server, void *owner);

struct alarm {
    struct timer timer; /* first, so that its address is the whole struct's */
    alarm_handler *handler;
    void *owner;
};

static inline bool alarm_is_set(const struct alarm *alarm)
{
    return alarm->timer.place != 0;
}

/* Replaces whatever the alarm was set to. */
static inline void alarm_set(struct timer_heap *timers, struct alarm *alarm, double due,
                             alarm_handler *handler, void *owner)
{
    alarm->handler = handler;
    alarm->owner = owner;
    timer_heap_schedule(timers, &alarm->timer, due);
}

static inline void alarm_cancel(struct timer_heap *timers, struct alarm *alarm)
{
    timer_heap_schedule(timers, &alarm->timer, INFINITY);
}

/* Takes the earliest alarm off the heap if it is due; otherwise NULL. */
static inline struct alarm *alarm_take_due(struct timer_heap *timers, double now)
{
    return (struct alarm *)timer_heap_take_due(timers, now);
}
