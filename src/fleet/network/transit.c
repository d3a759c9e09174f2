#include "fleet/network/transit.h"

#include <math.h>
#include <string.h>

void transit_post(struct agenda *transit, const struct parcel *heading, const uint8_t *bytes,
                  double arrival)
{
    struct parcel *parcel = heap_allocate(NULL, 1, sizeof *parcel + heading->size);
    *parcel = *heading;
    memcpy(parcel->bytes, bytes, heading->size);
    agenda_schedule(transit, &parcel->arrival, arrival);
}

struct parcel *transit_take(struct agenda *transit, double now)
{
    return (struct parcel *)agenda_take_due(transit, now);
}

void transit_release(struct agenda *transit)
{
    for (struct parcel *parcel; (parcel = transit_take(transit, INFINITY));)
        heap_free(parcel);
    agenda_release(transit);
}
