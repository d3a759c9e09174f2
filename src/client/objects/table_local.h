/* The inside of the object table. */
#pragma once

#include "base/array.h"
#include "base/id_map.h"
#include "client/objects/table.h"

#define NO_DEADLINE INFINITY

enum __attribute__((packed)) fate {
    FATE_STAYING,
    FATE_DELETED,
    FATE_EXPIRED,
    FATE_REPLACED,
    FATE_DISMISSED,
};

/* The user's bytes and the name follow it in its block. */
struct entry {
    struct object object; /* first, so that either pointer gives the other */
    uint32_t index;       /* in the table's list */
    uint32_t holder;      /* the GUID that it is filed under in `held`, or 0 */
    struct entry *next_held, *previous_held;
    double deadline;
    bool unattended;                    /* in a container of which the server will say no more */
    uint8_t passes_unseen, passes_back; /* of liveness, by the server's rule of sight */
    enum fate fate;
};

/* A GUID that is not in the table, of which one more message is likely. */
struct absence {
    uint32_t guid;
    uint16_t instance;
    enum {
        AWAITS_DELETE, /* it left with its holder, and its own delete follows */
        AWAITS_CREATE, /* its delete has overtaken its create */
    } awaits;
    double until;
};

enum {
    ABSENCES_KEPT = 64
};

struct object_table {
    struct ledger *ledger;
    size_t user_bytes;
    uint32_t player;
    uint32_t generation; /* of the latest create */
    ARRAY(struct entry *) entries;
    struct id_map by_guid;
    struct id_map held; /* a holder's GUID, known or not, to the first entry that it holds */

    ARRAY(struct departure {
        struct object_id id;
        double deadline;
    })
    leaving;
    size_t left; /* how many of those have been handed out */

    enum object_refusal refusal;
    double late_creates_until;
    struct absence absences[ABSENCES_KEPT];
    size_t next_absence;
};

static inline struct entry *table_entry(const struct object_table *table, uint32_t guid)
{
    return id_map_find(&table->by_guid, guid);
}

void table_refuse(struct object_table *table, enum object_refusal refusal);

/* Files the entry anew after a change to its parent, wielder or container. */
void table_refile(struct object_table *table, struct entry *entry);

/* Takes it out of the world, and gives it that parent, which may be 0. */
void table_attach(struct object_table *table, struct entry *entry, uint32_t parent,
                  uint32_t attach_point);

void table_set_deadline(struct object_table *table, struct entry *entry, double deadline);

/* Whether it is the player, or held by the player at any depth. */
bool table_is_players(const struct object_table *table, const struct entry *entry);

/* Starts the deadline of an item in a container, unless it is the player's. */
void table_abandon(struct object_table *table, struct entry *item, double now);

/* Queues the entry for teardown, unless it is queued already. */
void table_mark_leaving(struct object_table *table, struct entry *entry, enum fate fate);

/* Queues, at any depth, what is attached to or wielded by the departures from index `first` on, and
 * abandons their contents. */
void table_spread_leaving(struct object_table *table, size_t first, double now);

/* Counts a message about a GUID that is not in the table, unless its create may only be late. */
void table_count_unknown(struct object_table *table, double now);
