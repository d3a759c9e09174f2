#include "standin/alarm_local.h"

#include <math.h>

static bool rings_before(const struct alarm *a, const struct alarm *b)
{
    return a->due < b->due || (a->due == b->due && a->turn < b->turn);
}

static void put(struct schedule *schedule, size_t place, struct alarm *alarm)
{
    schedule->alarms.items[place - 1] = alarm;
    alarm->place = place;
}

/* Moves the alarm from a free place up or down to where it belongs. */
static void settle(struct schedule *schedule, size_t place, struct alarm *alarm)
{
    struct alarm **alarms = schedule->alarms.items;
    for (; place > 1 && rings_before(alarm, alarms[place / 2 - 1]); place /= 2)
        put(schedule, place, alarms[place / 2 - 1]);
    for (size_t child = 2 * place; child <= schedule->alarms.count; child = 2 * place) {
        child += child < schedule->alarms.count && rings_before(alarms[child], alarms[child - 1]);
        if (!rings_before(alarms[child - 1], alarm))
            break;
        put(schedule, place, alarms[child - 1]);
        place = child;
    }
    put(schedule, place, alarm);
}

void alarm_set(struct schedule *schedule, struct alarm *alarm, double due, alarm_handler *handler,
               void *owner)
{
    if (!alarm_is_set(alarm)) {
        ARRAY_PUSH(schedule->heap, &schedule->alarms, alarm);
        alarm->place = schedule->alarms.count;
    }
    *alarm = (struct alarm){due, schedule->turns++, alarm->place, handler, owner};
    settle(schedule, alarm->place, alarm);
}

void alarm_cancel(struct schedule *schedule, struct alarm *alarm)
{
    if (!alarm_is_set(alarm))
        return;
    struct alarm *last = schedule->alarms.items[--schedule->alarms.count];
    if (last != alarm)
        settle(schedule, alarm->place, last);
    alarm->place = 0;
}

double schedule_due(const struct schedule *schedule)
{
    return schedule->alarms.count ? schedule->alarms.items[0]->due : INFINITY;
}

struct alarm *schedule_take(struct schedule *schedule, double now)
{
    if (schedule_due(schedule) > now)
        return NULL;
    struct alarm *alarm = schedule->alarms.items[0];
    alarm_cancel(schedule, alarm);
    return alarm;
}

void schedule_release(struct schedule *schedule)
{
    ARRAY_RELEASE(&schedule->alarms);
}
