/* The way of an observation to the rules, and of an anomaly to the listener. */

#include <stdarg.h>
#include <stdio.h>

#include "base/text.h"
#include "checker/checker_local.h"

/* Of one incident are an object's anomalies within the first, and a client's within the second. */
#define SAME_OBJECT_SECONDS 60.0
#define SAME_CLIENT_SECONDS 5.0

#define FORGOTTEN_SECONDS 60.0

const struct cause_info cause_table[] = {
#define CAUSE(constant, name, kind) {name, ANOMALY_##kind},
#include "checker/causes.def"
#undef CAUSE
};

struct checker *checker_create(int clients, anomaly_listener *listen, void *context)
{
    struct checker *checker = HEAP_NEW(NULL, struct checker);
    struct id_map empty = {.heap = &checker->heap};
    checker->listen = listen;
    checker->context = context;
    checker->objects = checker->landblocks = checker->characters = empty;
    checker->item_owners = checker->item_names = empty;
    checker->last_outage = -INFINITY;
    checker->client_count = clients;
    checker->clients = heap_allocate(&checker->heap, (size_t)clients, sizeof *checker->clients);
    for (int i = 0; i < clients; i++)
        checker->clients[i] = (struct observed_client){.number = i, .presence = PRESENCE_LOST};
    return checker;
}

void checker_destroy(struct checker *checker)
{
    if (!checker)
        return;
    for (int i = 0; i < checker->client_count; i++) {
        struct observed_client *client = &checker->clients[i];
        ARRAY_RELEASE(&client->suspicions);
        ARRAY_RELEASE(&client->pack);
        ARRAY_RELEASE(&client->receipts);
        ARRAY_RELEASE(&client->debts);
        ARRAY_RELEASE(&client->conflicts);
    }
    objects_forget_unmentioned(checker, INFINITY);
    char *name;
    for (size_t cursor = 0; (name = id_map_next(&checker->item_names, &cursor));)
        heap_free(name);
    id_map_release(&checker->objects);
    id_map_release(&checker->landblocks);
    id_map_release(&checker->characters);
    id_map_release(&checker->item_owners);
    id_map_release(&checker->item_names);
    heap_free(checker->clients);
    heap_free(checker);
}

static bool is_recent(double last, double time, double seconds)
{
    return last > 0 && time < last + seconds;
}

void checker_report(struct checker *checker, struct anomaly anomaly, const char *format, ...)
{
    enum anomaly_kind kind = cause_table[anomaly.cause].kind;
    double *of_client = &checker->clients[anomaly.client].last_anomalies[kind];
    anomaly.starts_incident = !is_recent(*of_client, anomaly.time, SAME_CLIENT_SECONDS);
    *of_client = anomaly.time;
    struct known_object *object = id_map_find(&checker->objects, anomaly.guid);
    if (object && (kind == ANOMALY_INVISIBLE || kind == ANOMALY_GHOST)) {
        anomaly.starts_incident &=
            !is_recent(object->last_anomaly, anomaly.time, SAME_OBJECT_SECONDS);
        object->last_anomaly = anomaly.time;
    }

    char seen[sizeof anomaly.detail];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(seen, sizeof seen, format, arguments);
    va_end(arguments);
    if (*anomaly.name)
        text_append(anomaly.detail, sizeof anomaly.detail, "\"%s\" ", anomaly.name);
    if (anomaly.guid)
        text_append(anomaly.detail, sizeof anomaly.detail, "0x%08X ", anomaly.guid);
    if (anomaly.spot.cell)
        text_append(anomaly.detail, sizeof anomaly.detail, "at %s ", spot_text(anomaly.spot).text);
    text_append(anomaly.detail, sizeof anomaly.detail, "%s", seen);
    checker->listen(checker->context, &anomaly);
}

static void check_teleport(struct checker *checker, const struct observation *observation)
{
    for (size_t i = 0; i < observation->notes.count; i++) {
        const struct note *note = &observation->notes.items[i];
        if (note->kind == NOTE_NO_LANDBLOCK)
            checker_report(checker,
                           (struct anomaly){CAUSE_NO_LANDBLOCK, note->after, note->time,
                                            observation->client, NO_WITNESS, .name = "",
                                            .is_known = true},
                           "the server ignored the client from its arrival in landblock %04X on",
                           cell_landblock(note->other));
        if (note->kind != NOTE_STUCK)
            continue;
        checker_report(checker,
                       (struct anomaly){CAUSE_NEVER_ARRIVED, note->after, note->time,
                                        observation->client, NO_WITNESS, .name = note->name},
                       "%s left the client in portal space for a minute, on the way to %s",
                       *note->name ? "is a portal that" : "a teleport",
                       observation->viewpoint.spot.cell
                           ? spot_text(observation->viewpoint.spot).text
                           : "a place that the server never named");
    }
}

static void measure_coverage(struct checker *checker, const struct observed_client *client,
                             const struct observation *observation)
{
    checker->coverage.teleports += observation->teleports;
    if (client->presence == PRESENCE_IN_WORLD && observation->presence == PRESENCE_IN_WORLD &&
        observation->heard_until > client->heard_until)
        checker->coverage.client_seconds += observation->time - client->time;
}

void checker_observe(struct checker *checker, const struct observation *observation)
{
    struct observed_client *client = &checker->clients[observation->client];
    checker->observations++;
    measure_coverage(checker, client, observation);
    check_teleport(checker, observation);
    sight_observe(checker, client, observation);
    items_observe(checker, client, observation);

    if (observation->character != client->character) {
        id_map_remove(&checker->characters, client->character);
        id_map_put(&checker->characters, observation->character, client);
        client->character = observation->character;
    }
    client->presence = observation->presence;
    client->time = observation->time;
    client->heard_until = observation->heard_until;
    client->spot = observation->viewpoint.spot;
    if (observation->time >= checker->next_sweep) {
        objects_forget_unmentioned(checker, observation->time - FORGOTTEN_SECONDS);
        checker->next_sweep = observation->time + FORGOTTEN_SECONDS / 4;
    }
}

void checker_note_outage(struct checker *checker, double time)
{
    checker->last_outage = fmax(checker->last_outage, time);
}

struct coverage checker_take_coverage(struct checker *checker)
{
    struct coverage coverage = checker->coverage;
    checker->coverage = (struct coverage){0};
    return coverage;
}

int64_t checker_held_bytes(const struct checker *checker)
{
    return checker->heap.bytes;
}
