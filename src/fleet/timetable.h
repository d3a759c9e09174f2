/* When each stage runs. The supervisor and every worker keep the same one. */
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "scenario/scenario.h"

struct timed_stage {
    struct scenario_stage stage;
    double start, end;
};

/* All zero is empty. */
struct timetable {
    ARRAY(struct timed_stage) stages;
    struct arena names;
};

/* Lays out a scenario's stages from that time on. */
void timetable_open(struct timetable *timetable, const struct scenario *scenario, double start);

void timetable_append(struct timetable *timetable, const struct scenario_stage *stage,
                      double start);

/* The most clients that can be wanted at any time between those two. */
int timetable_most_clients(const struct timetable *timetable, double from, double to);

void timetable_release(struct timetable *timetable);
