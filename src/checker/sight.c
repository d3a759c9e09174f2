/*
 * Invisible objects and ghosts. A disagreement is first a suspicion. It becomes an anomaly only if
 * each of the client's observations renews it, until the client and its witness have both heard
 * all that the server did when it began.
 */

#include "base/text.h"
#include "checker/checker_local.h"
#include "game/object.h"

/* An object's word is stale when nobody has had it in sight for this long. */
#define FRESH_SECONDS (3 * OBSERVATION_PERIOD_SECONDS)

/* Clients get the same news up to this far apart. Later news is of something later. */
#define SAME_NEWS_SECONDS 5.0

#define MOVED_AWAY_METRES 30.0f
#define DYING_SECONDS     25.0 /* far more than any animation of death */
#define REPORTED_SECONDS  60.0 /* for which a suspicion that comes and goes is the same one */

enum {
    MOST_SUSPICIONS = 64 /* of one client at a time */
};

struct inquiry {
    struct checker *checker;
    struct observed_client *client;
    const struct observation *observation;
};

static struct suspicion *renew_suspicion(const struct inquiry *inquiry, uint32_t guid,
                                         enum anomaly_kind kind)
{
    struct observed_client *client = inquiry->client;
    double now = inquiry->observation->time;
    for (size_t i = 0; i < client->suspicions.count; i++) {
        struct suspicion *suspicion = &client->suspicions.items[i];
        if (suspicion->guid == guid && suspicion->kind == kind) {
            suspicion->renewed_at = now;
            return suspicion;
        }
    }
    if (client->suspicions.count == MOST_SUSPICIONS)
        return NULL;
    ARRAY_PUSH(&inquiry->checker->heap, &client->suspicions,
               (struct suspicion){guid, kind, now, now, false});
    return &client->suspicions.items[client->suspicions.count - 1];
}

/* Those that were last renewed before that time. */
static void dismiss_suspicions(struct observed_client *client, double time)
{
    for (size_t i = client->suspicions.count; i-- > 0;) {
        const struct suspicion *suspicion = &client->suspicions.items[i];
        if (suspicion->renewed_at + (suspicion->reported ? REPORTED_SECONDS : 0) < time)
            ARRAY_SWAP_REMOVE(&client->suspicions, i);
    }
}

/* True once, when the suspicion becomes certain; the anomaly is then filled in. What speaks against
 * the client's view is known to have held until `proven_until`. */
static bool suspect(const struct inquiry *inquiry, const struct known_object *object,
                    enum cause cause, double proven_until, struct anomaly *anomaly)
{
    const struct observation *observation = inquiry->observation;
    struct suspicion *suspicion = renew_suspicion(inquiry, object->guid, cause_table[cause].kind);
    if (!suspicion || suspicion->reported ||
        !heard_past(fmin(observation->heard_until, proven_until), suspicion->since))
        return false;
    suspicion->reported = true;
    *anomaly = (struct anomaly){
        .cause = cause,
        .since = suspicion->since,
        .time = observation->time,
        .client = observation->client,
        .witness = object->witness == observation->client ? NO_WITNESS : object->witness,
        .guid = object->guid,
        .name = object->name ? object->name : "",
        .spot = object->spot,
        .is_bot = object->owner != NULL,
        .is_known = object->owner && expiry_race_explains(inquiry->client, object->owner),
    };
    return true;
}

/* ---- What the observation adds to what is known ---- */

/* Our own bots say best where they are. */
static bool speaks_for_itself(const struct known_object *object)
{
    return object->owner && object->owner->presence == PRESENCE_IN_WORLD;
}

static void learn_of_client(const struct inquiry *inquiry)
{
    const struct observation *observation = inquiry->observation;
    struct known_object *own =
        objects_mention(inquiry->checker, observation->character, observation->time);
    objects_name(inquiry->checker, own, observation->name);
    own->owner = inquiry->client;
    own->mark = inquiry->checker->observations;
    if (observation->presence == PRESENCE_LOGGED_OFF)
        own->removal =
            (struct removal){observation->time, observation->time, observation->client, 0};
    if (observation->presence != PRESENCE_IN_WORLD)
        return;
    objects_move(inquiry->checker, own, observation->viewpoint.spot);
    own->removal = (struct removal){0};
    own->witness = observation->client;
    own->told_at = observation->time;
    own->vouched_until = observation->heard_until;
}

/* A server may delete a player who only teleports, so that is no word on a player, unless it is one
 * of ours that has lost its client. */
static void learn_from_note(const struct inquiry *inquiry, const struct note *note)
{
    if (note->kind == NOTE_SENT_TO)
        expiry_race_note_teleport(inquiry->client,
                                  (struct teleport){note->time, cell_landblock(note->other)});
    if (note->kind != NOTE_NAMED && note->kind != NOTE_REMOVED)
        return;
    struct known_object *object = objects_mention(inquiry->checker, note->guid, note->time);
    if (note->kind == NOTE_NAMED)
        objects_name(inquiry->checker, object, note->name);
    else if (!guid_is_player(note->guid) ||
             (object->owner && object->owner->presence == PRESENCE_LOST))
        object->removal =
            (struct removal){note->after, note->time, inquiry->observation->client, note->other};
}

static void learn_from_sighting(const struct inquiry *inquiry, struct known_object *object,
                                const struct sighted_object *sighting)
{
    const struct removal *removal = &object->removal;
    bool is_back = sighting->created_at >= (float)removal->time && !sighting->created_late;
    if (removal->time > 0 && (is_back || sighting->told_at > removal->time + SAME_NEWS_SECONDS))
        object->removal = (struct removal){0};
    if (speaks_for_itself(object))
        return;
    if (sighting->told_at > object->told_at) {
        objects_move(inquiry->checker, object, sighting->spot);
        object->told_at = sighting->told_at;
    }
    if (sighting->spot.cell == object->spot.cell) {
        object->witness = inquiry->observation->client;
        object->vouched_until = MAX(object->vouched_until, inquiry->observation->heard_until);
    }
}

/* ---- Ghosts ---- */

static void check_removed(const struct inquiry *inquiry, const struct known_object *object,
                          const struct sighted_object *sighting)
{
    const struct removal *removal = &object->removal;
    bool logged_off = object->owner && object->owner->number == removal->witness;
    struct anomaly anomaly;
    /* Had it come back to the same cell, the witness would have been told as well. */
    bool may_be_back = sighting->created_at >= removal->after && !sighting->created_late &&
                       sighting->spot.cell != removal->cell;
    if (may_be_back ||
        !suspect(inquiry, object, logged_off ? CAUSE_LOGGED_OFF : CAUSE_REMOVED_FOR_OTHERS,
                 INFINITY, &anomaly))
        return;
    anomaly.witness = removal->witness;
    anomaly.is_known |= sighting->created_late || expiry_race_explains_ghost(sighting);
    anomaly.spot = sighting->spot;
    checker_report(
        inquiry->checker, anomaly, "is still in the client's sight, %.0f s after %s client %d",
        anomaly.time - removal->time, logged_off ? "the logoff of" : "the server removed it for",
        client_ordinal(removal->witness));
}

static void check_sighting(const struct inquiry *inquiry, const struct known_object *object,
                           const struct sighted_object *sighting)
{
    struct anomaly anomaly;
    if (object->removal.time > 0) {
        check_removed(inquiry, object, sighting);
    } else if (object->told_at > sighting->told_at + SAME_NEWS_SECONDS &&
               spot_distance(object->spot, sighting->spot) > MOVED_AWAY_METRES) {
        if (!suspect(inquiry, object, CAUSE_MOVED_AWAY, object->vouched_until, &anomaly))
            return;
        anomaly.is_known |= expiry_race_explains_ghost(sighting);
        anomaly.spot = sighting->spot;
        checker_report(inquiry->checker, anomaly,
                       "is still in the client's sight, with no news for %.0f s; by client %d it "
                       "is at %s",
                       anomaly.time - sighting->told_at, client_ordinal(object->witness),
                       spot_text(object->spot).text);
    } else if (sighting->slain && inquiry->observation->time > sighting->told_at + DYING_SECONDS &&
               suspect(inquiry, object, CAUSE_SLAIN, INFINITY, &anomaly)) {
        checker_report(inquiry->checker, anomaly,
                       "is still in the client's sight, %.0f s after its death",
                       anomaly.time - sighting->told_at);
    }
}

/* ---- Invisible objects ---- */

/* A server also tells of what it has not created because it is out of sight, which harms nobody. */
static void check_stray(const struct inquiry *inquiry, const struct stray *stray)
{
    const struct observation *observation = inquiry->observation;
    bool struck = stray->struck_at > 0 && observation->time < stray->struck_at + FRESH_SECONDS * 2;
    if (!struck && !viewpoint_is_owed(&observation->viewpoint, stray->spot))
        return;
    struct known_object *object = objects_mention(inquiry->checker, stray->guid, observation->time);
    struct anomaly anomaly;
    if (object->mark == inquiry->checker->observations ||
        !suspect(inquiry, object, struck ? CAUSE_STRUCK_BY_UNKNOWN : CAUSE_NEWS_OF_UNKNOWN,
                 struck ? stray->struck_at : stray->told_at, &anomaly))
        return;
    anomaly.name = *anomaly.name ? anomaly.name : stray->name;
    anomaly.spot = stray->spot.cell ? stray->spot : observation->viewpoint.spot;
    checker_report(inquiry->checker, anomaly, "%s, and was never created for it",
                   struck ? "keeps attacking the client"
                          : "is in the client's sight by the server's own updates");
}

static void check_lack(const struct inquiry *inquiry, const struct known_object *object)
{
    const struct observation *observation = inquiry->observation;
    if (object->removal.time > 0 || object->witness == observation->client ||
        !viewpoint_is_owed(&observation->viewpoint, object->spot))
        return;
    struct anomaly anomaly;
    bool is_bot = speaks_for_itself(object);
    if (!suspect(inquiry, object, is_bot ? CAUSE_BOT_IN_SIGHT : CAUSE_SEEN_BY_NEIGHBOUR,
                 object->vouched_until, &anomaly))
        return;
    /* If it went before this client came, and nobody was told, the witness has a ghost. */
    bool may_be_gone = !is_bot && object->told_at < observation->teleported_at;
    checker_report(inquiry->checker, anomaly,
                   "is %.0f m from the client, which lacks it; %s client %d%s",
                   (double)spot_distance(observation->viewpoint.spot, object->spot),
                   is_bot ? "it is" : "it is in the sight of", client_ordinal(object->witness),
                   may_be_gone ? ", unless that is a ghost" : "");
}

static void check_surroundings(const struct inquiry *inquiry)
{
    struct checker *checker = inquiry->checker;
    const struct observation *observation = inquiry->observation;
    uint16_t here = cell_landblock(observation->viewpoint.spot.cell);
    for (int i = 0; i < 9; i++) {
        uint16_t id;
        const struct landblock_objects *landblock =
            landblock_neighbour(here, i % 3 - 1, i / 3 - 1, &id)
                ? id_map_find(&checker->landblocks, id)
                : NULL;
        for (size_t j = 0; landblock && j < landblock->objects.count; j++) {
            const struct known_object *object = landblock->objects.items[j];
            if (object->mark != checker->observations &&
                object->mentioned_at > observation->time - FRESH_SECONDS)
                check_lack(inquiry, object);
        }
    }
}

static void check_view(const struct inquiry *inquiry)
{
    struct checker *checker = inquiry->checker;
    const struct observation *observation = inquiry->observation;
    for (size_t i = 0; i < observation->sightings.count; i++) {
        const struct sighted_object *sighting = &observation->sightings.items[i];
        struct known_object *object = objects_mention(checker, sighting->guid, observation->time);
        object->mark = checker->observations;
        checker->coverage.comparisons +=
            object->witness != NO_WITNESS && object->witness != observation->client;
        learn_from_sighting(inquiry, object, sighting);
        check_sighting(inquiry, object, sighting);
    }
    for (size_t i = 0; i < observation->excused.count; i++) {
        struct known_object *object = id_map_find(&checker->objects, observation->excused.items[i]);
        if (object)
            object->mark = checker->observations;
    }
    for (size_t i = 0; i < observation->strays.count; i++)
        check_stray(inquiry, &observation->strays.items[i]);
    check_surroundings(inquiry);
}

void sight_observe(struct checker *checker, struct observed_client *client,
                   const struct observation *observation)
{
    const struct inquiry inquiry = {checker, client, observation};
    if (observation->is_first || observation->teleports > 0)
        dismiss_suspicions(client, observation->time);
    learn_of_client(&inquiry);
    for (size_t i = 0; i < observation->notes.count; i++)
        learn_from_note(&inquiry, &observation->notes.items[i]);
    if (observation->presence == PRESENCE_IN_WORLD)
        check_view(&inquiry);
    dismiss_suspicions(client, observation->time);
}
