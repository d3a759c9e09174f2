/* What a client keeps in order to make its observations, and what the observer's files share. */
#pragma once

#include "base/array.h"
#include "checker/observation.h"
#include "protocol/message.h"

struct client;
struct object;

enum {
    PROVING_ROUNDS = 3,
    MOST_STRAYS = 12,
};

/* What the server has said of an object, whatever the client's physics has made of it since. */
struct testimony {
    struct spot spot;
    float created_at, told_at;
    float unseen_since;       /* 0 while it is in sight */
    uint32_t stuck_to;        /* the target of its melee, or 0 */
    bool dragged;             /* by that, to where the server has not said */
    bool untrusted;           /* the server may have stopped telling of it, and rightly */
    bool named;               /* in a note, since it was last among the sightings */
    bool slain, created_late; /* as in a sighting */
    bool falling; /* the player has dropped it, and the server has yet to say where it is */
};

/* An object that the client has let go by its own rules. */
struct dropped_object {
    uint32_t guid, cell;
    float dropped_at, near_at;
};

struct observer {
    bool has_observed, overflowed;
    int64_t malformed; /* messages, before this connection */
    double next;
    uint32_t teleports;
    double teleported_at;
    ARRAY(struct note) notes;

    struct hearing {
        double rounds[PROVING_ROUNDS]; /* when each ping was sent, the oldest first */
        double next_round, least_seconds;
        unsigned object_messages, other_messages; /* since the last round */
    } hearing;

    ARRAY(struct dropped_object) dropped;
    ARRAY(struct stray) strays;
    ARRAY(struct note) removals;    /* that a CreateObject may yet undo */
    ARRAY(uint32_t) early_removals; /* since the last teleport, while its creates were to come */

    bool bringing; /* nothing has come since the player's own CreateObject but its possessions */
    bool touches_pack, pack_changed; /* the message in hand; any since the last observation */
    uint32_t coins;
    bool selling;
    struct note last_removed, purchase;
};

/* observer.c. Each does nothing in a client without the hook `observed`. */
void observer_start(struct client *client);
void observer_before_message(struct client *client, const struct message *message, double received);
void observer_after_message(struct client *client, const struct message *message, double received);
void observer_note_sent(struct client *client, const struct message *message);
void observer_note_ping(struct client *client, double sent, double received);
void observer_note_destination(struct client *client, uint32_t cell, double received);
void observer_note_dropped(struct client *client, const struct object *object);
void observer_update(struct client *client); /* after each liveness pass */
void observer_finish(struct client *client); /* as the connection closes */
void observer_release(struct observer *observer);

/* For the two below. A note starts with its times, and with the object's GUID, class, count and
 * name unless that is NULL. */
struct note observer_note_of(const struct client *client, enum note_kind kind,
                             const struct object *object, double received);
void observer_add_note(struct client *client, const struct note *note);

/* observer_sight.c */
struct outlook {
    ARRAY(struct sighted_object) sightings;
    ARRAY(uint32_t) excused;
    ARRAY(uint16_t) owed_cells; /* which the viewpoint then has for its visible list */
};

struct testimony *testimony_of(const struct object *object);
void sight_before_message(struct client *client, const struct message *message, double received);
void sight_after_create(struct client *client, const struct object_description *created,
                        double received);
void sight_drop(struct client *client, uint32_t guid, uint32_t cell);
struct viewpoint sight_viewpoint(const struct client *client);
void sight_review_dropped(struct client *client);
void sight_look(struct client *client, struct viewpoint *viewpoint, struct outlook *view);

/* observer_items.c */
struct possessions {
    ARRAY(struct possession) list;
};

void items_before_message(struct client *client, const struct message *message, double received);
void items_after_message(struct client *client, const struct message *message, double received);
void items_note_placed(struct client *client, const struct object *object, double received);
void items_note_sent(struct client *client, const struct message *message);
void items_list(const struct client *client, struct possessions *possessions);
