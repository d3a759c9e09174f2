/*
 * Logins outside a run, with no simulation behind them. Each call returns when the server has
 * answered, and meanwhile keeps the party's other guests connected.
 */
#pragma once

#include "fleet/network/network.h"
#include "fleet/plan.h"

struct party;
struct guest;

/* The plan and the network must outlive it. */
struct party *party_create(const struct plan *plan, struct network *network);

/* Has every guest leave, and waits until the server has let go of their accounts. */
void party_destroy(struct party *party);

/* Logs in as far as character select. NULL, with the failure filled in, if it cannot. */
struct guest *guest_arrive(struct party *party, const struct credentials *credentials,
                           struct login_failure *failure);

/* Starts to log off and disconnect, and does not wait. The guest is not to be used again. */
void guest_leave(struct guest *guest);

const struct login_roster *guest_roster(const struct guest *guest);

/* The players that were online at its login, without the party's own. */
int guest_strangers(const struct guest *guest);

/* Our own character on the account, or NULL. */
const struct login_character *guest_character(const struct guest *guest);

/* Each does nothing if it has been done. Entering makes the character if need be. */
bool guest_make_character(struct guest *guest, struct error *error);
bool guest_enter_world(struct guest *guest, struct error *error);

/* Deletes guest_character, which must exist. */
bool guest_delete_character(struct guest *guest, struct error *error);

enum guest_answer {
    GUEST_GRANTED,
    GUEST_REFUSED,
    GUEST_FAILED, /* only then is the error filled in */
};

/* Enters the world, types an @sudo command, and waits for a refusal or a line with the mark. The
 * error never quotes the command, which can hold a password. */
enum guest_answer guest_ask(struct guest *guest, const char *command, const char *mark,
                            struct error *error);
