/*
 * Pings on a schedule that does not wait for answers, so that a stall weighs as much as it lasted.
 * A PingResponse carries no token, but the link keeps order: the nth answers the nth request.
 */

#include "client/client_local.h"

#define SHORTEST_PERIOD_SECONDS 0.75
#define LONGEST_PERIOD_SECONDS  1.25
#define PROMPT_SECONDS          1.0

static struct stopwatch *oldest(struct pings *pings)
{
    return &pings->watches[pings->settled % PENDING_PINGS];
}

void pings_start(struct client *client)
{
    struct connection *connection = client->connection;
    if (isinf(connection->pings.next) && login_state(connection->login) == LOGIN_IN_WORLD)
        connection->pings.next = client->now + random_unit(&client->random);
}

void pings_answered(struct client *client, double received)
{
    struct pings *pings = &client->connection->pings;
    if (pings->answered == pings->sent)
        return;
    pings->answered++;
    if (pings->answered <= pings->settled)
        return;
    pings->last_seconds = received - oldest(pings)->start;
    pings->last_answered = oldest(pings)->start + oldest(pings)->own_seconds;
    observer_note_ping(client, pings->last_answered, received);
    stopwatch_succeed(client, oldest(pings), received);
    pings->settled++;
}

/* Counted from the sending, so that our own lateness never fails a ping. */
static double timeout_due(const struct pings *pings)
{
    if (pings->settled == pings->sent)
        return INFINITY;
    const struct stopwatch *watch = &pings->watches[pings->settled % PENDING_PINGS];
    return watch->start + watch->own_seconds + ANSWER_TIMEOUT_SECONDS;
}

static void send_ping(struct client *client, struct stopwatch watch)
{
    struct pings *pings = &client->connection->pings;
    if (pings->sent - pings->settled == PENDING_PINGS)
        return;
    pings->watches[pings->sent++ % PENDING_PINGS] = watch;
    login_send(client->connection->login, &(struct message){.type = MESSAGE_PING_REQUEST});
}

uint64_t pings_send_marker(struct client *client)
{
    send_ping(client, (struct stopwatch){.start = client->now});
    return client->connection->pings.sent;
}

void pings_update(struct client *client)
{
    struct pings *pings = &client->connection->pings;
    for (; client->now >= timeout_due(pings); pings->settled++)
        stopwatch_fail(client, oldest(pings), client->now, TIMING_UNANSWERED, "no answer in %.0f s",
                       ANSWER_TIMEOUT_SECONDS);

    while (client->now >= pings->next) {
        send_ping(client,
                  (struct stopwatch){true, OPERATION_PING, pings->next, client->now - pings->next});
        pings->next +=
            random_between(&client->random, SHORTEST_PERIOD_SECONDS, LONGEST_PERIOD_SECONDS);
    }
}

void pings_stop_all(struct client *client, enum timing_outcome outcome)
{
    struct pings *pings = &client->connection->pings;
    for (; pings->settled < pings->sent; pings->settled++)
        stopwatch_stop(client, oldest(pings), client->now, outcome);
    pings->next = INFINITY;
}

bool pings_are_prompt(const struct client *client)
{
    const struct pings *pings = &client->connection->pings;
    return pings->answered > 0 && pings->answered == pings->settled &&
           pings->last_seconds < PROMPT_SECONDS &&
           client->now < timeout_due(pings) - ANSWER_TIMEOUT_SECONDS + PROMPT_SECONDS;
}

double client_last_answered_ping(const struct client *client)
{
    return client->connection ? client->connection->pings.last_answered : 0;
}

double client_next_ping(const struct client *client)
{
    return client->connection ? client->connection->pings.next : INFINITY;
}

void client_hasten_ping(struct client *client, double now)
{
    if (isfinite(client_next_ping(client)))
        client->connection->pings.next = fmin(client->connection->pings.next, now);
}

double pings_due(const struct client *client)
{
    const struct pings *pings = &client->connection->pings;
    return fmin(pings->next, timeout_due(pings));
}
