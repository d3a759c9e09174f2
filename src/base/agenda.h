/* Things to do, soonest first: a binary heap. Those due at once come in the order of scheduling. */
#pragma once

#include "base/array.h"

/* Embed one in whatever is to be woken. All zero is off the agenda. */
struct appointment {
    double time;
    uint64_t order;
    size_t place; /* among the appointments, from 1 */
};

/* Start one as {.heap = heap}. */
struct agenda {
    struct heap *heap;
    ARRAY(struct appointment *) appointments;
    uint64_t scheduled;
};

/* Adds it or moves it. A time of INFINITY takes it off. */
void agenda_schedule(struct agenda *agenda, struct appointment *appointment, double time);

/* INFINITY if there is none. */
double agenda_next_time(const struct agenda *agenda);

/* Takes off the soonest, if it is due. Its time stays readable. */
struct appointment *agenda_take_due(struct agenda *agenda, double now);

void agenda_release(struct agenda *agenda);
