#include "base/agenda.h"

#include <math.h>

static bool is_sooner(const struct appointment *a, const struct appointment *b)
{
    return a->time != b->time ? a->time < b->time : a->order < b->order;
}

static struct appointment *at(const struct agenda *agenda, size_t place)
{
    return agenda->appointments.items[place - 1];
}

static void put(struct agenda *agenda, struct appointment *appointment, size_t place)
{
    agenda->appointments.items[place - 1] = appointment;
    appointment->place = place;
}

static void settle(struct agenda *agenda, struct appointment *appointment, size_t place)
{
    for (; place > 1 && is_sooner(appointment, at(agenda, place / 2)); place /= 2)
        put(agenda, at(agenda, place / 2), place);
    for (size_t child; (child = 2 * place) <= agenda->appointments.count; place = child) {
        if (child < agenda->appointments.count &&
            is_sooner(at(agenda, child + 1), at(agenda, child)))
            child++;
        if (!is_sooner(at(agenda, child), appointment))
            break;
        put(agenda, at(agenda, child), place);
    }
    put(agenda, appointment, place);
}

static void take_off(struct agenda *agenda, struct appointment *appointment)
{
    struct appointment *last = agenda->appointments.items[--agenda->appointments.count];
    if (last != appointment)
        settle(agenda, last, appointment->place);
    appointment->place = 0;
}

void agenda_schedule(struct agenda *agenda, struct appointment *appointment, double time)
{
    appointment->time = time;
    appointment->order = agenda->scheduled++;
    if (isinf(time) && appointment->place)
        take_off(agenda, appointment);
    if (isinf(time))
        return;
    if (!appointment->place) {
        ARRAY_PUSH(agenda->heap, &agenda->appointments, appointment);
        appointment->place = agenda->appointments.count;
    }
    settle(agenda, appointment, appointment->place);
}

double agenda_next_time(const struct agenda *agenda)
{
    return agenda->appointments.count ? at(agenda, 1)->time : INFINITY;
}

struct appointment *agenda_take_due(struct agenda *agenda, double now)
{
    if (agenda->appointments.count == 0 || agenda_next_time(agenda) > now)
        return NULL;
    struct appointment *soonest = at(agenda, 1);
    take_off(agenda, soonest);
    return soonest;
}

void agenda_release(struct agenda *agenda)
{
    ARRAY_RELEASE(&agenda->appointments);
}
