/*
 * The one client with rights, which acts for the fleet: it reads the server's statistics, and moves
 * and prepares bots. Its member logs in, reconnects and logs off like any other.
 */
#pragma once

#include "fleet/worker/worker_local.h"

/* NULL if its client cannot be made. */
struct operator_desk *operator_create(struct worker *worker, struct error *error);
void operator_destroy(struct operator_desk *desk); /* NULL is allowed */

struct member *operator_member(struct operator_desk *desk);

/* As bot_update is for a bot: called at each waking of its member, and returns when it is next due.
 * It ends the run if the scenario needs rights that it lacks. */
double operator_update(struct operator_desk *desk, double now);

/* It is in the world and knows its rights, so the first bot can log in. */
bool operator_is_ready(const struct operator_desk *desk);

/* A line from the server. */
void operator_hear(struct operator_desk *desk, const char *text);

/* A tell from a player, which counts only if it is the note of another shard's bot. */
void operator_hear_tell(struct operator_desk *desk, const char *sender, const char *text);

/* Queues a move, and broadcasts DISPATCH_ORDERED as it gives the order. With no cell in its
 * destination, the bot is only prepared. */
void operator_summon(struct operator_desk *desk, const struct summons *summons);

/* An operation of a bot in the same worker has ended. */
void operator_note_timing(struct operator_desk *desk, const struct member *member,
                          const struct timing *timing);

/* Puts in the server's counters that it has read since the last call. */
void operator_take_figures(struct operator_desk *desk, struct counter_sample *sample);
