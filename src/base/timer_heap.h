/* Timers, soonest first. Those that are due together come in the order of scheduling. */
#pragma once

#include "base/array.h"

/* Embed one in whatever is to be woken. All zero is a timer that is not set. */
struct timer {
    double time;
    uint64_t order;
    size_t place; /* among the entries, from 1 */
};

/* Start one as {.heap = heap}. */
struct timer_heap {
    struct heap *heap;
    ARRAY(struct timer *) entries;
    uint64_t scheduled;
};

/* Adds it or moves it. A time of INFINITY takes it off. */
void timer_heap_schedule(struct timer_heap *timers, struct timer *timer, double time);

/* INFINITY if there is none. */
double timer_heap_next_time(const struct timer_heap *timers);

/* Takes off the soonest, if it is due. Its time stays readable. */
struct timer *timer_heap_take_due(struct timer_heap *timers, double now);

void timer_heap_release(struct timer_heap *timers);
