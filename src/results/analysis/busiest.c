#include "results/analysis/busiest.h"

#include <stdlib.h>

#include "base/units.h"

/* A review lists them from the busiest down, as "A9B4 1.2 ms (...), ...". */
static bool read_review(const struct run_event *event, struct busiest_landblock *first)
{
    const char *list = strstr(event->detail, BUSIEST_LANDBLOCKS_HEADING);
    if (!list || strcmp(event->kind, EVENT_SERVER_BUSIEST) != 0)
        return false;
    char *end;
    first->landblock = (uint16_t)strtoul(list + strlen(BUSIEST_LANDBLOCKS_HEADING), &end, 16);
    first->elapsed = event->elapsed;
    return number_scan(spaces_skip(end), &first->tick_ms) != NULL;
}

bool busiest_landblock_find(const struct record *record, struct busiest_landblock *busiest)
{
    bool found = false;
    for (size_t i = 0; i < record->fleet_events.count; i++) {
        struct busiest_landblock first;
        if (read_review(&record->fleet_events.items[i], &first) &&
            (!found || first.tick_ms > busiest->tick_ms)) {
            *busiest = first;
            found = true;
        }
    }
    return found;
}
