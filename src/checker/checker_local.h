/* The inside of the checker, and what its files offer one another. */
#pragma once

#include "base/array.h"
#include "base/id_map.h"
#include "checker/checker.h"

enum {
    TELEPORTS_REMEMBERED = 16
};

/* An object, by the latest word of any client. */
struct known_object {
    uint32_t guid;
    struct spot spot;
    uint64_t mark;  /* the number of the last observation that accounts for it */
    size_t index;   /* among its landblock's */
    int witness;    /* the client that last had it in sight there */
    double told_at; /* when that spot was given */
    double mentioned_at;
    double vouched_until; /* the greatest heard_until of those that had it in sight there */
    struct removal {
        double after, time; /* 0: it is in the world */
        int witness;
        uint32_t cell; /* where the witness had it; 0 for a logoff */
    } removal;
    double last_anomaly;
    struct observed_client *owner; /* of one of our own characters */
    char *name;                    /* or NULL */
};

struct suspicion {
    uint32_t guid;
    enum anomaly_kind kind;
    double since, renewed_at;
    bool reported;
};

struct receipt {
    struct possession item;
    bool brought;
    float time;
};

/* What the server owes a client: the note that shows it, and whose note that was. */
struct debt {
    struct note note;
    int from;
};

struct conflict {
    uint32_t guid;
    struct observed_client *other;
    double since;
};

struct observed_client {
    int number;
    uint32_t character;
    enum presence presence;
    double time, heard_until; /* of its last observation */
    struct spot spot;
    double last_anomalies[ANOMALY_KIND_COUNT];

    ARRAY(struct suspicion) suspicions;
    size_t teleport_count;
    struct teleport {
        double time;
        uint16_t landblock;
    } teleports[TELEPORTS_REMEMBERED]; /* a ring */

    ARRAY(struct possession) pack; /* by rising GUID */
    ARRAY(struct receipt) receipts;
    ARRAY(struct debt) debts;
    ARRAY(struct conflict) conflicts;
    struct purse {
        int64_t counted, announced, reported_gap;
        double differs_since; /* or 0 */
    } purse;
};

struct checker {
    struct heap heap;
    anomaly_listener *listen;
    void *context;
    struct coverage coverage;
    uint64_t observations;
    struct observed_client *clients;
    int client_count;

    struct id_map objects;    /* by GUID */
    struct id_map landblocks; /* struct landblock_objects */
    double next_sweep;

    struct id_map characters;  /* the clients, by their characters' GUIDs */
    struct id_map item_owners; /* the clients, by the GUIDs in their packs */
    struct id_map item_names;  /* by class */
    double last_outage;        /* or -INFINITY */
};

/* Whether a client has heard enough to bear out what first showed at that time. The margin is for
 * the answer to something that it did just then. */
static inline bool heard_past(double heard_until, double time)
{
    return heard_until > time + 1.0;
}

/* checker.c. Completes the anomaly and passes it on; the format says what was seen. */
void checker_report(struct checker *checker, struct anomaly anomaly, const char *format, ...)
    PRINTF_LIKE(3);

/* objects.c */
struct landblock_objects {
    ARRAY(struct known_object *) objects;
};

struct known_object *objects_mention(struct checker *checker, uint32_t guid, double time);
void objects_move(struct checker *checker, struct known_object *object, struct spot spot);
void objects_name(struct checker *checker, struct known_object *object, const char *name);
void objects_forget_unmentioned(struct checker *checker, double since);

/* sight.c and items.c. The client still has what its last observation gave it. */
void sight_observe(struct checker *checker, struct observed_client *client,
                   const struct observation *observation);
void items_observe(struct checker *checker, struct observed_client *client,
                   const struct observation *observation);

/* expiry_race.c */
void expiry_race_note_teleport(struct observed_client *client, struct teleport teleport);
bool expiry_race_explains(const struct observed_client *a, const struct observed_client *b);
bool expiry_race_explains_ghost(const struct sighted_object *sighting);

/* packs.c */
void packs_replace(struct checker *checker, struct observed_client *client,
                   const struct observation *observation);
void packs_settle_conflicts(struct checker *checker, struct observed_client *client,
                            const struct observation *observation);
const struct possession *packs_find(const struct observed_client *client, uint32_t guid);
void packs_learn_name(struct checker *checker, uint32_t class_id, const char *name);
const char *packs_name(const struct checker *checker, uint32_t class_id);
