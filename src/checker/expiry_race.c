/*
 * A fault that ACE is known to have. It may forget a player 25 s after another lost sight of it,
 * but does so only at a sweep, every 5 s. If the two meet again between the deadline and the sweep,
 * it sends the one that stayed no CreateObject, and then forgets the newcomer in plain sight. It
 * also stops telling the newcomer of the one that stayed, who so becomes a ghost.
 */

#include "checker/checker_local.h"
#include "game/object.h"

#define EARLIEST_RETURN_SECONDS 24.0
#define LATEST_RETURN_SECONDS   31.0
#define LATEST_SWEEP_SECONDS    6.0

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

/* Which of the two teleported at that time. */
static const struct observed_client *mover_at(const struct observed_client *a,
                                              const struct observed_client *b, double time)
{
    const struct teleport *of_a = teleport_before(a, nextafter(time, INFINITY));
    return of_a && of_a->time == time ? a : b;
}

/* The harm outlasts every parting that is too short for the server to forget the two. It outlasts a
 * long one too if the one that had stayed leaves, since the server no longer tells the other so. */
bool expiry_race_explains(const struct observed_client *a, const struct observed_client *b)
{
    const struct observed_client *leaver = NULL; /* of the long partings since */
    for (double parted = start_of_spell(a, b, INFINITY, false); !isnan(parted);) {
        double met = start_of_spell(a, b, parted, true);
        parted = start_of_spell(a, b, met, false);
        if (met - parted > LATEST_RETURN_SECONDS) {
            if (leaver && leaver != mover_at(a, b, parted))
                return false;
            leaver = mover_at(a, b, parted);
        } else if (met - parted >= EARLIEST_RETURN_SECONDS) {
            return mover_at(a, b, met) != leaver;
        }
    }
    return false;
}

/* In a dungeon two can also part and meet on foot, which no teleport shows. The newcomer is then
 * sent the other afresh, and hears of it only until the sweep. */
bool expiry_race_explains_ghost(const struct sighted_object *sighting)
{
    return guid_is_player(sighting->guid) && cell_is_interior(sighting->spot.cell) &&
           sighting->told_at < sighting->created_at + LATEST_SWEEP_SECONDS;
}
