/*
 * What one client records for the checker, every two seconds and as it leaves. It holds what the
 * server told that client, and no judgement. Times are the run's.
 */
#pragma once

#include "base/reader.h"
#include "base/writer.h"
#include "checker/viewpoint.h"

#define OBSERVATION_PERIOD_SECONDS 2.0

enum {
    OBSERVED_NAME_BYTES = 64,
    COIN_CLASS = 273,
};

/* An object in the client's sight, which the server must therefore keep it informed of. */
struct sighted_object {
    uint32_t guid;
    struct spot spot;
    float created_at, told_at; /* its CreateObject, and the last news of it */
    bool slain;                /* that news was of its death */
    bool created_late;         /* a teleport put its CreateObject off until after its removal */
};

/* An object that the server tells of, and has not created. */
struct stray {
    uint32_t guid;
    struct spot spot;
    float told_at;
    float aimed_at, struck_at;      /* when it last went for the player, and then hit; or 0 */
    char name[OBSERVED_NAME_BYTES]; /* as a blow gave it; or empty */
};

struct possession {
    uint32_t guid, class_id, count;
};

enum note_kind {
    NOTE_SENT_TO,      /* other: the cell of a teleport, or of its entering the world */
    NOTE_NAMED,        /* guid, name: it is newly among the sightings */
    NOTE_REMOVED,      /* guid: the server took it out of the world; other: from that cell */
    NOTE_BROUGHT,      /* guid, class_id, count, name: the character entered the world with it */
    NOTE_RECEIVED,     /* the same, for what came later; a count of 0 is not known */
    NOTE_HANDED,       /* guid, count, name: given or traded to the player `other` */
    NOTE_DROPPED,      /* guid, name */
    NOTE_LANDED,       /* guid: what it dropped is on the ground */
    NOTE_SOLD,         /* guid, name; count: the least that the vendor must pay */
    NOTE_BOUGHT,       /* guid, class_id, name of a ware that it has paid for */
    NOTE_COINS,        /* count: what its stacks of coins now add up to */
    NOTE_PURSE,        /* count: what the server says that they add up to */
    NOTE_STUCK,        /* name of the portal, or empty: it has given up on a teleport */
    NOTE_NO_LANDBLOCK, /* other: the cell where it arrived, after which the server ignored it */
};

/* Something that happened between two observations. */
struct note {
    enum note_kind kind;
    uint32_t guid, class_id, count, other;
    double after, time; /* the server did it between these */
    char name[OBSERVED_NAME_BYTES];
};

enum presence {
    PRESENCE_IN_WORLD,
    PRESENCE_LOGGED_OFF, /* and the server confirmed it, so the client has missed nothing */
    PRESENCE_LOST,       /* its character may have played on without it */
};

#define OBSERVED_LIST(type)                                                                        \
    struct {                                                                                       \
        const type *items; /* NOLINT(bugprone-macro-parentheses): a type */                        \
        size_t count;                                                                              \
    }

struct observation {
    int client;
    uint32_t character;
    char name[OBSERVED_NAME_BYTES];
    enum presence presence;
    double time;

    /* The client has received all that the server did before this time, and all that the server
     * had put off by a second or two. However slow the server or the link, nothing is held against
     * the server until this has passed it. */
    double heard_until;

    struct viewpoint viewpoint; /* after a teleport that never ended, its destination or cell 0 */
    uint32_t teleports;         /* since the last observation */
    double teleported_at;       /* the last of them, or else its entering the world */

    OBSERVED_LIST(struct sighted_object) sightings;
    OBSERVED_LIST(uint32_t) excused; /* near by: held but not to be trusted, or dropped by itself */
    OBSERVED_LIST(struct stray) strays;
    OBSERVED_LIST(struct note) notes;

    bool is_first; /* of this connection */
    bool has_pack; /* the first has, and each after a change */
    OBSERVED_LIST(struct possession) pack;
};

/* For another process of this program: the struct as it lies in memory, and then its lists. */
void observation_write(const struct observation *observation, struct writer *writer);

/* The lists are views of the bytes, which must be aligned as malloc's are. False at the end. */
bool observation_read(struct observation *observation, struct reader *reader);
