/*
 * Looks for other players while a run is under way, in two ways. Their number shows them wherever
 * they are, but only at a moment when none of ours is coming or going. Their names always do.
 */

#include <ctype.h>

#include "fleet/guards.h"
#include "fleet/worker/worker_local.h"

#define PERIOD_SECONDS 2.0

#define POPULATION_LABEL "Current world population: "

bool census_is_wanted(const struct plan *plan)
{
    return !plan->standin && !plan->allow_players;
}

static bool can_ask(const struct member *member)
{
    return client_state(member->client) == CLIENT_IN_WORLD && member->census_asked == 0;
}

/* Any player may ask. The supervisor compares the answer with our own number. */
void census_take(struct worker *worker)
{
    if (!census_is_wanted(worker->plan) || worker->gate.phase != GATE_OPEN ||
        worker->now < worker->census.next)
        return;
    struct member *asker = worker->operator_member;
    for (size_t i = 0;
         (!asker || client_state(asker->client) != CLIENT_IN_WORLD) && i < worker->member_count;
         i++)
        asker = &worker->members[i];
    if (!asker || !can_ask(asker))
        return;
    client_type(asker->client, "@pop");
    asker->census_asked = worker->now;
    member_nudge(asker);
    worker->census.next = floor(worker->now) + PERIOD_SECONDS;
}

bool census_hear(struct member *member, const char *text)
{
    if (member->census_asked == 0 || !text_starts(text, POPULATION_LABEL))
        return false;
    int population = 0;
    for (const char *at = text + strlen(POPULATION_LABEL); *at && population < MOST_CLIENTS; at++)
        if (*at >= '0' && *at <= '9')
            population = 10 * population + (*at - '0');
    member->worker->census.population = population;
    member->worker->census.asked = member->census_asked;
    member->census_asked = 0;
    return true;
}

static uint64_t key_of(const char *name)
{
    char lower[LOGIN_NAME_BYTES];
    text_copy(lower, sizeof lower, name + (*name == '+'));
    for (char *at = lower; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return random_named(0, lower).state;
}

static void add_names(struct census *census, const char *wanted)
{
    for (unsigned attempt = 0; attempt < LOGIN_NAME_ATTEMPTS; attempt++) {
        char name[LOGIN_NAME_BYTES];
        login_name_for_attempt(name, wanted, attempt);
        id_map_put(&census->our_names, key_of(name), census);
    }
}

void census_init(struct worker *worker)
{
    const struct plan *plan = worker->plan;
    worker->census.population = -1;
    if (!census_is_wanted(plan))
        return;
    add_names(&worker->census, plan->operator_login.character);
    for (int i = 0; i < plan->scenario->clients; i++)
        add_names(&worker->census, plan->accounts[i].character);
}

void census_release(struct census *census)
{
    id_map_release(&census->our_names);
}

/* One that has another secret gives its characters other names, and the same first word. */
static bool may_be_a_shards(const struct plan *plan, const char *name)
{
    const char *ours = plan->operator_login.character;
    return plan->shard_count &&
           strncasecmp(name + (*name == '+'), ours, strcspn(ours, " ") + 1) == 0;
}

void census_meet(struct member *member, const char *name)
{
    struct worker *worker = member->worker;
    const struct id_map *ours = &worker->census.our_names;
    const struct object *self = client_player(member->client);

    /* Names tell nothing on a server that changes them. */
    if (worker->stopping || id_map_find(ours, key_of(name)) || !self ||
        !id_map_find(ours, key_of(self->name)) || may_be_a_shards(worker->plan, name))
        return;
    char evidence[LOGIN_NAME_BYTES + 32] = "";
    text_append(evidence, sizeof evidence, "one is \"%.64s\"", name);
    text_make_printable(evidence);
    struct error error;
    guard_stop_for_players(worker->plan, evidence, &error);
    worker_event(worker, EVENT_NO_CLIENT, false, EVENT_OTHER_PLAYERS, "%s", error.message);
    worker_fail(worker, &error);
}
