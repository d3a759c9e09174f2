#include "fleet/network/transit.h"

#include <math.h>
#include <string.h>

void transit_post(struct timer_heap *transit, const struct delayed_datagram *heading,
                  const uint8_t *bytes, double arrival)
{
    struct delayed_datagram *delayed = heap_allocate(NULL, 1, sizeof *delayed + heading->size);
    *delayed = *heading;
    memcpy(delayed->bytes, bytes, heading->size);
    timer_heap_schedule(transit, &delayed->arrival, arrival);
}

struct delayed_datagram *transit_take(struct timer_heap *transit, double now)
{
    return (struct delayed_datagram *)timer_heap_take_due(transit, now);
}

void transit_release(struct timer_heap *transit)
{
    for (struct delayed_datagram *delayed; (delayed = transit_take(transit, INFINITY));)
        heap_free(delayed);
    timer_heap_release(transit);
}
