#include "fleet/timetable.h"

#include <math.h>

void timetable_append(struct timetable *timetable, const struct scenario_stage *stage, double start)
{
    struct timed_stage timed = {*stage, start, start + stage->ramp + stage->hold};
    timed.stage.name = arena_copy_text(&timetable->names, stage->name);
    ARRAY_PUSH(NULL, &timetable->stages, timed);
}

void timetable_open(struct timetable *timetable, const struct scenario *scenario, double start)
{
    for (size_t i = 0; i < scenario->stage_count; i++) {
        timetable_append(timetable, &scenario->stages[i], start);
        start = timetable->stages.items[i].end;
    }
}

int timetable_most_clients(const struct timetable *timetable, double from, double to)
{
    int most = 0;
    for (size_t i = 0; i < timetable->stages.count && timetable->stages.items[i].start <= to; i++) {
        const struct timed_stage *timed = &timetable->stages.items[i];
        if (i + 1 < timetable->stages.count && timed[1].start < from)
            continue;
        int before = i ? timed[-1].stage.clients : 0;
        int change = timed->stage.clients - before;
        double into_ramp = (change > 0 ? to : from) - timed->start;
        double share = into_ramp < 0                    ? 0
                       : into_ramp >= timed->stage.ramp ? 1
                                                        : into_ramp / timed->stage.ramp;
        most = MAX(most, before + (int)ceil(change * share));
    }
    return most;
}

void timetable_release(struct timetable *timetable)
{
    ARRAY_RELEASE(&timetable->stages);
    arena_release(&timetable->names);
}
