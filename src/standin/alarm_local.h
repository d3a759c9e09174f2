/* Things to be done at a time. An alarm lives inside its owner, and all zero is one that is off. */
#pragma once

#include <math.h>

#include "base/agenda.h"

struct standin;

typedef void alarm_handler(struct standin *server, void *owner);

struct alarm {
    struct appointment ringing; /* first, so that one is the other */
    alarm_handler *handler;
    void *owner;
};

static inline bool alarm_is_set(const struct alarm *alarm)
{
    return alarm->ringing.place != 0;
}

/* Replaces whatever the alarm was set to. */
static inline void alarm_set(struct agenda *agenda, struct alarm *alarm, double due,
                             alarm_handler *handler, void *owner)
{
    alarm->handler = handler;
    alarm->owner = owner;
    agenda_schedule(agenda, &alarm->ringing, due);
}

static inline void alarm_cancel(struct agenda *agenda, struct alarm *alarm)
{
    agenda_schedule(agenda, &alarm->ringing, INFINITY);
}

/* Takes the earliest alarm off the agenda if it is due; otherwise NULL. */
static inline struct alarm *alarm_take_due(struct agenda *agenda, double now)
{
    return (struct alarm *)agenda_take_due(agenda, now);
}
