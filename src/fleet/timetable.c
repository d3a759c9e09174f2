#include "fleet/timetable.h"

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

void timetable_release(struct timetable *timetable)
{
    ARRAY_RELEASE(&timetable->stages);
    arena_release(&timetable->names);
}
