/*
 * A fault that ACE is known to have. It may forget a player 25 s after another lost sight of it,
 * but does so only at a sweep, every 5 s. If the two meet again between the deadline and the sweep,
 * it sends the one that stayed no CreateObject, and then forgets the newcomer in plain sight. It
 * also stops telling the newcomer of the one that stayed, who so becomes a ghost.
 */

#include "checker/checker_local.h"

#define EARLIEST_RETURN_SECONDS 24.0
#define LATEST_RETURN_SECONDS   31.0

void expiry_race_note_teleport(struct observed_client *client, struct teleport teleport)
{
    client->teleports[client->teleport_count++ % TELEPORTS_REMEMBERED] = teleport;
}

/* Its last teleport before that time, or NULL if that is not remembered. */
static const struct teleport *teleport_before(const struct observed_client *client, double time)
{
    for (size_t back = 1; back <= MIN(client->teleport_count, TELEPORTS_REMEMBERED); back++) {
        const struct teleport *teleport =
            &client->teleports[(client->teleport_count - back) % TELEPORTS_REMEMBERED];
        if (teleport->time < time)
            return teleport;
    }
    return NULL;
}

/* Goes back from that time to the teleport since which the two had been together, or apart. NaN if
 * that is not remembered. */
static double start_of_spell(const struct observed_client *a, const struct observed_client *b,
                             double time, bool together)
{
    for (;;) {
        const struct teleport *of_a = teleport_before(a, time);
        const struct teleport *of_b = teleport_before(b, time);
        if (!of_a || !of_b)
            return NAN;
        if ((landblock_distance(of_a->landblock, of_b->landblock) <= 1) != together)
            return time;
        time = fmax(of_a->time, of_b->time);
    }
}

/* The harm outlasts every parting that is too short for the server to forget the two. */
bool expiry_race_explains(const struct observed_client *a, const struct observed_client *b)
{
    double parted = start_of_spell(a, b, INFINITY, false), apart;
    do {
        double met = start_of_spell(a, b, parted, true);
        parted = start_of_spell(a, b, met, false);
        apart = met - parted;
    } while (apart < EARLIEST_RETURN_SECONDS);
    return apart <= LATEST_RETURN_SECONDS;
}
