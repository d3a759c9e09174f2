#include "fleet/network/transit.h"

#include <math.h>
#include <string.h>

void transit_post(struct timer_heap *transit, const struct parcel *heading, const uint8_t *bytes,
                  double arrival)
{
    struct parcel *parcel = heap_allocate(NULL, 1, sizeof *parcel + heading->size);
    *parcel = *heading;
    memcpy(parcel->bytes, bytes, heading->size);
    timer_heap_schedule(transit, &parcel->arrival, arrival);
}

struct parcel *transit_take(struct timer_heap *transit, double now)
{
    return (struct parcel *)timer_heap_take_due(transit, now);
}

void transit_release(struct timer_heap *transit)
{
    for (struct parcel *parcel; (parcel = transit_take(transit, INFINITY));)
        heap_free(parcel);
    timer_heap_release(transit);
}
