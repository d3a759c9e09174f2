#include "base/timer_heap.h"

#include <math.h>

static bool is_sooner(const struct timer *a, const struct timer *b)
{
    return a->time != b->time ? a->time < b->time : a->order < b->order;
}

static struct timer *at(const struct timer_heap *timers, size_t place)
{
    return timers->entries.items[place - 1];
}

static void put(struct timer_heap *timers, struct timer *timer, size_t place)
{
    timers->entries.items[place - 1] = timer;
    timer->place = place;
}

static void settle(struct timer_heap *timers, struct timer *timer, size_t place)
{
    for (; place > 1 && is_sooner(timer, at(timers, place / 2)); place /= 2)
        put(timers, at(timers, place / 2), place);
    for (size_t child; (child = 2 * place) <= timers->entries.count; place = child) {
        if (child < timers->entries.count && is_sooner(at(timers, child + 1), at(timers, child)))
            child++;
        if (!is_sooner(at(timers, child), timer))
            break;
        put(timers, at(timers, child), place);
    }
    put(timers, timer, place);
}

static void take_off(struct timer_heap *timers, struct timer *timer)
{
    struct timer *last = timers->entries.items[--timers->entries.count];
    if (last != timer)
        settle(timers, last, timer->place);
    timer->place = 0;
}

void timer_heap_schedule(struct timer_heap *timers, struct timer *timer, double time)
{
    timer->time = time;
    timer->order = timers->scheduled++;
    if (isinf(time) && timer->place)
        take_off(timers, timer);
    if (isinf(time))
        return;
    if (!timer->place) {
        ARRAY_PUSH(timers->heap, &timers->entries, timer);
        timer->place = timers->entries.count;
    }
    settle(timers, timer, timer->place);
}

double timer_heap_next_time(const struct timer_heap *timers)
{
    return timers->entries.count ? at(timers, 1)->time : INFINITY;
}

struct timer *timer_heap_take_due(struct timer_heap *timers, double now)
{
    if (timers->entries.count == 0 || timer_heap_next_time(timers) > now)
        return NULL;
    struct timer *soonest = at(timers, 1);
    take_off(timers, soonest);
    return soonest;
}

void timer_heap_release(struct timer_heap *timers)
{
    ARRAY_RELEASE(&timers->entries);
}
